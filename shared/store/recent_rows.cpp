#include "shared/store/recent_rows.hpp"

namespace portico {

std::optional<std::string> RecentRows::get(std::string_view key) {
  if (const auto found = rows_.find(key); found != rows_.end()) return found->second;
  auto value = host_.get(key);
  if (!value) remember(key, value);
  return value;
}

void RecentRows::commit(const Changes& changes) {
  host_.commit(changes);
  if (changes.size() > most_rows) {
    rows_.clear();
    return;
  }
  for (const auto& [key, value] : changes) remember(key, value);
}

void RecentRows::remember(std::string_view key, const std::optional<std::string>& value) {
  if (const auto found = rows_.find(key); found != rows_.end()) rows_.erase(found);
  if (key.size() + (value ? value->size() : 0) > most_bytes_a_row) return;
  // Those that are in use come back with the next call.
  if (rows_.size() == most_rows) rows_.clear();
  rows_.emplace(key, value);
}

}  // namespace portico
