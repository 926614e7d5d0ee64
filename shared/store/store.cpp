#include "shared/store/store.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <limits>

#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"

namespace portico {

KeyRange keys_under(std::string prefix) {
  std::string end = prefix;
  ++end.back();
  return {std::move(prefix), std::move(end)};
}

std::optional<std::string> Store::get(std::string_view key) {
  const auto changed = changes_.find(key);
  return changed == changes_.end() ? host_.get(key) : changed->second;
}

std::vector<Row> Store::scan(const KeyRange& range) {
  if (range.from >= range.to || range.limit == 0) return {};
  const auto first = changes_.lower_bound(range.from);
  const auto last = changes_.lower_bound(range.to);
  if (first == last) return host_.scan(range);

  // Each waiting change can hide one stored row.
  KeyRange wider = range;
  const auto spare = std::numeric_limits<std::uint32_t>::max() - range.limit;
  wider.limit += std::min(spare, static_cast<std::uint32_t>(std::distance(first, last)));
  auto rows = host_.scan(wider);
  std::erase_if(rows, [this](const Row& row) { return changes_.contains(row.key); });
  for (auto change = first; change != last; ++change) {
    if (change->second) rows.push_back({change->first, *change->second});
  }
  sort_by(rows, &Row::key);
  if (range.reverse) std::ranges::reverse(rows);
  if (rows.size() > range.limit) rows.resize(range.limit);
  return rows;
}

void Store::put(std::string key, std::string value) {
  cache_.remove(key);
  changes_.insert_or_assign(std::move(key), std::move(value));
}

void Store::erase(std::string key) {
  cache_.remove(key);
  changes_.insert_or_assign(std::move(key), std::nullopt);
}

void Store::commit() {
  if (!changes_.empty()) host_.commit(changes_);
  roll_back();
}

void Store::roll_back() {
  changes_.clear();
  now_.reset();
}

Instant Store::now() {
  if (!now_) now_ = host_.now();
  return *now_;
}

void Store::wake_by(Instant time) {
  if (wake_up_ && *wake_up_ <= time) return;
  wake_up_ = time;
  host_.wake_at(time);
}

std::int64_t Store::next_number(std::string_view name) {
  auto key = concat("count/", name);
  const auto last = parse_integer(get(key).value_or("0"));
  if (!last) stop_at_damage(key);
  put(std::move(key), concat(*last + 1));
  return *last + 1;
}

void Store::stop_at_damage(std::string_view key) {
  host_.log(concat("the stored row ", key, " is missing or damaged"));
  std::abort();
}

}  // namespace portico
