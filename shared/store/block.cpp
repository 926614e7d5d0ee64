#include "shared/store/block.hpp"

#include "shared/text/concat.hpp"

// A full row is followed by `<key>+1`, and so on; the first row that is not full ends the block.
namespace portico {
namespace {

constexpr std::size_t row_bytes = std::size_t{1024} * 1024;
static_assert(row_bytes < Host::most_row_bytes);

std::string row_key(std::string_view key, std::size_t index) {
  return index == 0 ? concat(key) : concat(key, '+', index);
}

}  // namespace

void put_block(Changes& changes, const std::string& key, std::string_view bytes) {
  for (std::size_t index = 0; index * row_bytes <= bytes.size(); ++index) {
    changes[row_key(key, index)] = bytes.substr(index * row_bytes, row_bytes);
  }
}

void erase_block(Store& store, const std::string& key) {
  store.erase(key);
  for (std::size_t index = 1; store.get(row_key(key, index)); ++index) store.erase(row_key(key, index));
}

void replace_block(Store& store, const std::string& key, std::string_view bytes) {
  erase_block(store, key);
  Changes rows;
  put_block(rows, key, bytes);
  for (auto& [name, row] : rows) store.put(name, *std::move(row));
}

std::string read_block(Store& store, std::string_view key) {
  return complete_block(store, key, store.get(key).value_or(""));
}

std::string complete_block(Store& store, std::string_view key, std::string first_row) {
  std::string bytes = std::move(first_row);
  for (std::size_t index = 1; bytes.size() == index * row_bytes; ++index) {
    const auto row = store.get(row_key(key, index));
    if (!row) store.stop_at_damage(key);
    bytes += *row;
  }
  return bytes;
}

}  // namespace portico
