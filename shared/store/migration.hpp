#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/store/store.hpp"

namespace portico {

// Brings stored data from format `version - 1` to `version`. The first format is 1.
struct Migration {
  std::int64_t version;
  // After a restore of an older backup it also meets rows that are already in the new format, and must leave them.
  // Does a bounded part of the work and says where to go on, or nothing once all is done. The first cursor is empty.
  // Each slice is committed together with its cursor, so an interrupted migration resumes and repeats nothing.
  std::optional<std::string> (*slice)(Store& store, std::string_view cursor);
};

[[nodiscard]] std::int64_t newest_format(std::span<const Migration> migrations);
// Refuses a newer one.
[[nodiscard]] Result<> check_format(std::int64_t format, std::span<const Migration> migrations);

// Marks new storage as being in the newest format.
void stamp_format(Store& store, std::span<const Migration> migrations);

// Runs and commits the migrations that are due, in order. Leaves empty storage empty, and refuses a newer format.
[[nodiscard]] Result<> upgrade_format(Store& store, std::span<const Migration> migrations);

}  // namespace portico
