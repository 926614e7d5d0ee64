#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <unordered_map>

namespace portico {

// Decoded rows by key, within a fixed budget.
class RowCache {
 public:
  // With the stack, static data and a request's own needs, this keeps a tenant under 32 MB.
  static constexpr std::size_t budget_bytes = std::size_t{21} * 1024 * 1024;

  [[nodiscard]] std::shared_ptr<const void> find(std::string_view key) const;
  void add(std::string_view key, std::shared_ptr<const void> value, std::size_t stored_bytes);
  void remove(std::string_view key);
  void clear();

 private:
  struct Entry {
    std::shared_ptr<const void> value;
    std::size_t bytes;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name.
  };

  void evict_one();

  std::unordered_map<std::string, Entry, Hash, std::equal_to<>> entries_;
  std::size_t bytes_ = 0;
  std::minstd_rand dice_;
};

}  // namespace portico
