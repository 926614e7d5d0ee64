#include "worker/packs/banking/import/partition.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>

#include "shared/sort.hpp"

namespace portico::banking {
namespace {

// Beyond these, a sum that fits says little, and the search takes long.
constexpr std::size_t most_scattered = 24;
constexpr std::size_t most_tries = 200'000;

std::vector<std::size_t> indexes(std::size_t count) {
  return std::ranges::to<std::vector>(std::views::iota(0UZ, count));
}

}  // namespace

Partitioner::Shares Partitioner::run(Amounts payments, Amounts totals) {
  Shares shares(totals.size());
  // The sum wraps round rather than overflow.
  const auto whole = std::ranges::find(totals, std::reduce(payments.begin(), payments.end()));
  if (whole != totals.end()) {
    shares[static_cast<std::size_t>(whole - totals.begin())] = indexes(payments.size());
    return shares;
  }
  auto runs = in_runs(payments, totals);
  std::size_t placed = 0;
  for (const auto& run : runs) placed += run.size();
  if (placed == payments.size() || payments.size() > most_scattered) return runs;
  std::vector room(totals.begin(), totals.end());
  tries_left_ = most_tries;
  return scatter(payments, 0, room, shares) ? shares : runs;
}

Partitioner::Shares Partitioner::in_runs(Amounts payments, Amounts totals) {
  Shares shares(totals.size());
  auto free = indexes(payments.size());
  // Largest first, so that a small total does not take a piece of a large one.
  auto order = indexes(totals.size());
  sort_by(order, [&](std::size_t total) { return std::pair(totals[total], total); }, std::greater());
  for (const std::size_t total : order) {
    if (!spend(free.size())) break;
    auto first = free.begin();
    auto last = first;
    std::uint64_t sum = 0;
    while (sum != totals[total] && last != free.end()) {
      sum += payments[*last++];
      while (sum > totals[total]) sum -= payments[*first++];
    }
    if (sum != totals[total] || last - first < 2) continue;
    shares[total].assign(first, last);
    free.erase(first, last);
  }
  return shares;
}

bool Partitioner::scatter(Amounts payments, std::size_t next, std::vector<std::uint64_t>& room, Shares& shares) {
  if (tries_left_ == 0 || !spend(room.size())) return false;
  --tries_left_;
  const auto is_whole = [&](std::size_t total) { return shares[total].empty() || room[total] == 0; };
  if (next == payments.size()) return std::ranges::all_of(std::views::iota(0UZ, room.size()), is_whole);
  for (std::size_t total = 0; total < room.size(); ++total) {
    if (room[total] < payments[next]) continue;
    room[total] -= payments[next];
    shares[total].push_back(next);
    if (scatter(payments, next + 1, room, shares)) return true;
    shares[total].pop_back();
    room[total] += payments[next];
  }
  return false;
}

bool Partitioner::spend(std::size_t steps) {
  steps_left_ -= std::min(steps, steps_left_);
  return steps_left_ > 0;
}

}  // namespace portico::banking
