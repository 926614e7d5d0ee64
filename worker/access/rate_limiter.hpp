#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "shared/time.hpp"

namespace portico {

// What limits count an address by. One IPv6 customer has a whole /64.
[[nodiscard]] std::string_view network_of(std::string_view address);

// A steady rate for each name, with a burst of half a minute's calls. It lives in memory: an evicted object forgets
// it, but an object is only evicted when it has been idle.
class RateLimiter {
 public:
  // Counts a call; or, if that is one too many, says how long to wait.
  [[nodiscard]] std::optional<std::chrono::seconds> take(std::string_view name, std::int64_t per_second, Instant now);

 private:
  using Time = std::chrono::sys_time<std::chrono::microseconds>;

  // When each name's calls so far would be through, at the steady rate.
  std::map<std::string, Time, std::less<>> busy_until_;
};

}  // namespace portico
