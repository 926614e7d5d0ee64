#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "worker/packs/projects/records/workspace.hpp"
#include "worker/tools/tool.hpp"

// The numbered blocks of sheets and words, which a search goes through one after the other.
//
// One scan costs the host less than a lookup for each row, so a tool that only reads takes a block together with the
// rest of its group.
namespace portico::projects {

template <class... Parts>
[[nodiscard]] std::string key_of_block(std::size_t number, const Parts&... prefix) {
  constexpr std::size_t blocks_in_a_group = 32;
  return concat(prefix..., number / blocks_in_a_group, '/', number % blocks_in_a_group);
}

// How many of a group's blocks a search is likely to need.
enum class Need : std::uint8_t { most, few };

// Cached, and null if there is no such row. `decode` takes the bytes and returns nothing if they are damaged.
template <class Block, class Decode>
[[nodiscard]] std::shared_ptr<const Block> load_block(const Workspace& workspace, const std::string& key, Decode decode,
                                                      Need need = Need::most) {
  // A range of one row, which the store takes to fill twice its size.
  struct Kept {
    using value_type [[maybe_unused]] = char;
    std::optional<Block> block;
    std::size_t bytes = 0;

    [[nodiscard]] std::size_t size() const { return bytes / 2; }
  };
  Store& store = workspace.store;
  const auto decoded = [&](const std::string& row_key, std::string bytes) {
    const auto size = bytes.size();
    Kept kept{decode(std::move(bytes)), size};
    if (!kept.block) store.stop_at_damage(row_key);
    return kept;
  };
  const auto read_alone = [&] {
    auto bytes = store.get(key);
    return bytes ? decoded(key, *std::move(bytes)) : Kept();
  };
  const auto read_with_group = [&] {
    Kept wanted;
    for (Row& row : store.scan(keys_under(key.substr(0, key.rfind('/') + 1)))) {
      const auto make = [&] { return decoded(row.key, std::move(row.value)); };
      if (row.key == key) {
        wanted = make();
      } else {
        std::ignore = store.cached_range(row.key, make);
      }
    }
    return wanted;
  };
  // A block that a transaction has changed is never cached, and would fetch its group again and again.
  const bool only_reads = workspace.call && workspace.call->tool->about.effect == Effect::read;
  const auto kept =
      store.cached_range(key, [&] { return only_reads && need == Need::most ? read_with_group() : read_alone(); });
  return kept->block ? std::shared_ptr<const Block>(kept, &*kept->block) : nullptr;
}

}  // namespace portico::projects
