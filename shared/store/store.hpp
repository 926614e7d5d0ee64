#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/host.hpp"
#include "shared/store/row_cache.hpp"

namespace portico {

// All keys that start with `prefix`.
[[nodiscard]] KeyRange keys_under(std::string prefix);

// The tenant's storage, always inside a transaction. Writes wait in memory, where reads see them, until `commit` hands
// them to the host at once. So an error or a trap has nothing to undo, and a read costs the host no transaction.
class Store {
 public:
  explicit Store(Host& host) : host_(host) {}

  [[nodiscard]] std::optional<std::string> get(std::string_view key);
  [[nodiscard]] std::vector<Row> scan(const KeyRange& range);
  void put(std::string key, std::string value);
  void erase(std::string key);

  // The row as `decode` makes it, kept for later calls; null if there is no such row. A key always decodes to the same
  // type. `decode` takes the bytes and returns an optional, empty if they are damaged.
  template <class Decode>
  [[nodiscard]] auto cached(std::string_view key, Decode decode) {
    using Value = std::invoke_result_t<Decode, std::string&&>::value_type;
    if (auto found = cache_.find(key)) return std::static_pointer_cast<const Value>(std::move(found));
    auto bytes = get(key);
    if (!bytes) return std::shared_ptr<const Value>();
    auto size = bytes->size();
    auto decoded = decode(std::move(*bytes));
    if (!decoded) stop_at_damage(key);
    if constexpr (requires { decoded->size_in_bytes(); }) size = decoded->size_in_bytes();
    auto value = std::make_shared<const Value>(std::move(*decoded));
    // Only what is committed enters the cache.
    if (!changes_.contains(key)) cache_.add(key, value, size);
    return value;
  }

  // What `make` returns, kept until `forget(prefix)`. Whoever writes a key under the prefix must call that.
  template <class Make>
  [[nodiscard]] auto cached_range(const std::string& prefix, Make make) {
    using Value = std::invoke_result_t<Make>;
    if (auto found = cache_.find(prefix)) return std::static_pointer_cast<const Value>(std::move(found));
    auto value = std::make_shared<const Value>(make());
    const auto change = changes_.lower_bound(prefix);
    if (change == changes_.end() || !change->first.starts_with(prefix)) {
      cache_.add(prefix, value, 2 * value->size() * sizeof(typename Value::value_type));
    }
    return value;
  }
  void forget(std::string_view prefix) { cache_.remove(prefix); }

  // Both end the transaction and start the next.
  void commit();
  void roll_back();

  // One time for the whole transaction.
  [[nodiscard]] Instant now();
  [[nodiscard]] Host& host() { return host_; }

  // Asks the host for a wake-up no later than `time`. `forget_wake_up` says that the one asked for has come.
  void wake_by(Instant time);
  void forget_wake_up() { wake_up_.reset(); }

  // Counts up from 1 under `name`. A number is used again only if its transaction was rolled back.
  [[nodiscard]] std::int64_t next_number(std::string_view name);

  // Frees memory for large work.
  void drop_cache() { cache_.clear(); }

  // Going on could spread the damage or give a wrong answer, so this logs the key and traps.
  [[noreturn]] void stop_at_damage(std::string_view key);

 private:
  Host& host_;
  Changes changes_;
  RowCache cache_;
  std::optional<Instant> now_;
  std::optional<Instant> wake_up_;
};

}  // namespace portico
