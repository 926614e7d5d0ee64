#include "shared/sort.hpp"

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

namespace portico {
namespace {

TEST_CASE("sort_by gives what a stable sort gives") {
  using Item = std::pair<unsigned, unsigned>;
  std::mt19937 dice(1);
  for (unsigned size = 0; size < 200; ++size) {
    std::vector<Item> items(size);
    for (unsigned place = 0; place < size; ++place) items[place] = {dice() % 20, place};
    auto expected = items;
    std::ranges::stable_sort(expected, std::greater(), &Item::first);
    sort_by(items, &Item::first, std::greater());
    CHECK((items == expected));
  }
}

}  // namespace
}  // namespace portico
