#include "worker/packs/banking/analysis/page.hpp"

#include <utility>

namespace portico::banking {

Page Page::of(std::size_t count, Limits limits, const WriteItem& write_item) {
  const auto first = static_cast<std::size_t>(limits.offset);
  JsonWriter list;
  list.begin_array();
  std::size_t index = first;
  for (std::size_t bytes = 0; index < count && std::cmp_less(index - first, limits.most_items); ++index) {
    JsonWriter out;
    write_item(out, index);
    const auto item = out.take_json();
    bytes += item.text.size() + 1;
    if (bytes > limits.most_bytes && index > first) break;
    list.value(item);
  }
  return {list.end_array().take_json(), index < count ? std::optional(index) : std::nullopt};
}

}  // namespace portico::banking
