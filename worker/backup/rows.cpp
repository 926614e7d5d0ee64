#include "worker/backup/rows.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/store.hpp"
#include "shared/text/concat.hpp"

namespace portico::backup {
namespace {

constexpr std::string_view passing_prefixes[]{"backup/", "spool/", "spooled/"};
constexpr std::uint32_t rows_at_once = 8;

std::string_view passing_prefix_of(std::string_view key) {
  const auto* found = std::ranges::find_if(passing_prefixes, [key](auto prefix) { return key.starts_with(prefix); });
  return found == std::end(passing_prefixes) ? "" : *found;
}

}  // namespace

bool is_lasting(std::string_view key) { return passing_prefix_of(key).empty(); }

RowReader::RowReader(Host& host, std::string prefix, std::string_view from)
    : host_(host),
      prefix_(std::move(prefix)),
      // No key is less than a space, and a host takes no empty bound.
      unread_{concat(prefix_, from.empty() ? " " : from), concat(prefix_, end_of_keys), rows_at_once} {}

Row* RowReader::peek() {
  while (waiting_.empty() && unread_.from < unread_.to) {
    auto rows = host_.scan(unread_);
    unread_.from = rows.size() < unread_.limit ? unread_.to : rows.back().key + ' ';
    for (Row& row : rows) {
      row.key.erase(0, prefix_.size());
      if (const auto passing = passing_prefix_of(row.key); !passing.empty()) {
        unread_.from = keys_under(concat(prefix_, passing)).to;
        break;
      }
      waiting_.push_back(std::move(row));
    }
  }
  return waiting_.empty() ? nullptr : &waiting_.front();
}

}  // namespace portico::backup
