#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace portico::banking {

// Finds which of a day's payments make up which of its totals. One object has a budget of work for all its calls.
class Partitioner {
 public:
  using Amounts = std::span<const std::uint64_t>;
  // For each total, the indexes of the payments that add up to it, or none.
  using Shares = std::vector<std::vector<std::size_t>>;

  // Payments that follow one another may make up a total whatever the others do. Scattered ones count only if every
  // payment finds a total, since some choice of many amounts has nearly any sum.
  [[nodiscard]] Shares run(Amounts payments, Amounts totals);

 private:
  [[nodiscard]] Shares in_runs(Amounts payments, Amounts totals);
  [[nodiscard]] bool scatter(Amounts payments, std::size_t next, std::vector<std::uint64_t>& room, Shares& shares);
  [[nodiscard]] bool spend(std::size_t steps);

  std::size_t steps_left_ = 50'000'000;
  std::size_t tries_left_ = 0;
};

}  // namespace portico::banking
