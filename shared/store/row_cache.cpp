#include "shared/store/row_cache.hpp"

#include <utility>

namespace portico {

std::shared_ptr<const void> RowCache::find(std::string_view key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? nullptr : found->second.value;
}

void RowCache::add(std::string_view key, std::shared_ptr<const void> value, std::size_t stored_bytes) {
  constexpr std::size_t bookkeeping_bytes = 256;
  const auto bytes = key.size() + stored_bytes + bookkeeping_bytes;
  while (!entries_.empty() && bytes_ + bytes > budget_bytes) evict_one();
  if (entries_.emplace(key, Entry{std::move(value), bytes}).second) bytes_ += bytes;
}

void RowCache::remove(std::string_view key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return;
  bytes_ -= found->second.bytes;
  entries_.erase(found);
}

void RowCache::clear() {
  entries_ = {};
  bytes_ = 0;
}

// At random: under "least recently used", a scan of just too much data would find none of it cached.
void RowCache::evict_one() {
  auto bucket = dice_() % entries_.bucket_count();
  while (entries_.bucket_size(bucket) == 0) bucket = (bucket + 1) % entries_.bucket_count();
  remove(entries_.begin(bucket)->first);
}

}  // namespace portico
