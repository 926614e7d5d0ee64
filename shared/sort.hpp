#pragma once

#include <cstddef>
#include <functional>
#include <ranges>

namespace portico {
namespace detail {

struct Sortable {
  void* self;
  bool (*is_less)(void* self, std::size_t first, std::size_t second);
  void (*swap)(void* self, std::size_t first, std::size_t second);
};

void sort(Sortable sortable, std::size_t size);

}  // namespace detail

// A stable sort that is compiled once. Each use of std::sort adds 5 KB to the module, so that is for inner loops.
template <class Items, class Key = std::identity, class Less = std::ranges::less>
void sort_by(Items& items, Key key = {}, Less less = {}) {
  struct Self {
    Items& items;
    Key key;
    Less less;
  } self{items, key, less};
  const auto is_less = [](void* erased, std::size_t first, std::size_t second) -> bool {
    auto& [all, key_of, comes_before] = *static_cast<Self*>(erased);
    return comes_before(std::invoke(key_of, all[first]), std::invoke(key_of, all[second]));
  };
  const auto swap = [](void* erased, std::size_t first, std::size_t second) {
    auto& all = static_cast<Self*>(erased)->items;
    std::ranges::swap(all[first], all[second]);
  };
  detail::sort({&self, is_less, swap}, std::ranges::size(items));
}

}  // namespace portico
