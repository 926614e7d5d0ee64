#include "shared/sort.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace portico::detail {

void sort(Sortable sortable, std::size_t size) {
  std::vector<std::size_t> sources(size);
  std::iota(sources.begin(), sources.end(), 0);
  std::ranges::stable_sort(
      sources, [&](std::size_t first, std::size_t second) { return sortable.is_less(sortable.self, first, second); });

  // Follows each cycle of the permutation, and marks the places that are done.
  for (std::size_t start = 0; start < size; ++start) {
    for (auto at = start; sources[at] != at;) {
      const auto source = std::exchange(sources[at], at);
      if (source == start) break;
      sortable.swap(sortable.self, at, source);
      at = source;
    }
  }
}

}  // namespace portico::detail
