#include "worker/packs/banking/ledger/ranking.hpp"

#include <ranges>

namespace portico::banking {

Hit Ranking::take_last() {
  std::pop_heap(heap_.begin(), heap_.end());
  const Hit last = heap_.back().hit;
  heap_.pop_back();
  return last;
}

void Ranking::admit(Hit hit) {
  if (heap_.size() == window_.end()) take_last();
  heap_.push_back({hit, turns_++});
  std::push_heap(heap_.begin(), heap_.end());
}

std::vector<Hit> Ranking::take() {
  if (heap_.size() <= window_.offset) return {};
  // The last hit is on top of the heap, and those before the window can stay in it.
  std::vector<Hit> hits(heap_.size() - window_.offset);
  for (Hit& hit : hits | std::views::reverse) hit = take_last();
  return hits;
}

std::vector<Hit> sorted_page(const TransactionQuery& query, SortBy sort_by, Order order, Window window) {
  const bool ascending = order == Order::asc;
  if (sort_by == SortBy::id) {
    std::vector<Hit> hits;
    std::size_t seen = 0;
    const auto collect = [&](Place place, const Keys&) {
      if (seen++ >= window.offset) hits.push_back({0, place});
      return seen < window.end();
    };
    query.for_each(collect, ascending);
    return hits;
  }

  Ranking ranking(window);
  const auto rank_segment = [&](std::uint32_t segment, const std::vector<Keys>& rows, auto) {
    const auto block = query.ledger().keys(segment);
    const auto sort_key = [&](const Keys& row) -> std::int64_t {
      switch (sort_by) {
        case SortBy::amount:
          return query.amount_of(row).at_most_decimals();
        case SortBy::booking_date:
          return row.booking_day;
        case SortBy::value_date:
          return row.value_day;
        default:
          return block->import_times[row.import].time_since_epoch().count();
      }
    };
    auto hits = query.hits_in(*block);
    if (!ascending) std::ranges::reverse(hits);
    for (const auto row : hits) ranking.offer(ascending ? sort_key(rows[row]) : -sort_key(rows[row]), {segment, row});
    return true;
  };
  query.for_each_segment(rank_segment, ascending);
  return ranking.take();
}

}  // namespace portico::banking
