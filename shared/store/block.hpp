#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "shared/store/store.hpp"

// A block is a value of any size that is written once and never changed. It takes one row, or several if it must.
namespace portico {

// Adds the block's rows to `changes`.
void put_block(Changes& changes, const std::string& key, std::string_view bytes);

void erase_block(Store& store, const std::string& key);

// For a block that is read whole and uncached, and is replaced within the transaction. A missing one is empty.
void replace_block(Store& store, const std::string& key, std::string_view bytes);
[[nodiscard]] std::string read_block(Store& store, std::string_view key);

// The whole block, given its first row.
[[nodiscard]] std::string complete_block(Store& store, std::string_view key, std::string first_row);

// `T::decode` takes the bytes and returns an optional. Something refers to the block, so a missing one is damage.
template <class T>
[[nodiscard]] std::shared_ptr<const T> load_block(Store& store, std::string_view key) {
  auto block =
      store.cached(key, [&](std::string&& row) { return T::decode(complete_block(store, key, std::move(row))); });
  if (!block) store.stop_at_damage(key);
  return block;
}

}  // namespace portico
