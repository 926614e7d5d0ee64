#include "worker/access/rate_limiter.hpp"

#include <algorithm>

namespace portico {

std::string_view network_of(std::string_view address) {
  if (address.contains('.')) return address;
  std::size_t end = 0;
  for (int colons = 0; end < address.size() && !address.substr(end).starts_with("::"); ++end) {
    if (address[end] == ':' && ++colons == 4) break;
  }
  return address.substr(0, end);
}

std::optional<std::chrono::seconds> RateLimiter::take(std::string_view name, std::int64_t per_second, Instant now) {
  constexpr std::chrono::seconds burst(30);
  auto entry = busy_until_.find(name);
  if (entry == busy_until_.end()) {
    std::erase_if(busy_until_, [now](const auto& other) { return other.second <= now; });
    entry = busy_until_.emplace(name, now).first;
  }
  const Time busy_until = std::max<Time>(entry->second, now) + std::chrono::microseconds(1'000'000 / per_second);
  if (busy_until > now + burst) return std::chrono::ceil<std::chrono::seconds>(busy_until - now - burst);
  entry->second = busy_until;
  return std::nullopt;
}

}  // namespace portico
