#pragma once

#include "worker/packs/booking/desk.hpp"
#include "worker/packs/booking/event.hpp"

// The rules of each config entity. `check` runs before a save, and fills in what follows from the given fields. The
// desk has the venue as it was.
namespace portico::booking {

[[nodiscard]] Result<> check(const Desk& desk, Object& object);
[[nodiscard]] Result<> check(const Desk& desk, DiningTable& table);
[[nodiscard]] Result<> check(const Desk& desk, Shift& shift);
[[nodiscard]] Result<> check(const Desk& desk, Exception& exception);
[[nodiscard]] Result<> check(const Desk& desk, Event& event);
[[nodiscard]] Result<> check(const Desk& desk, Settings& settings);

// What goes with a record that is deleted.
[[nodiscard]] Result<> erase_parts(const Desk& desk, const Object& object);
[[nodiscard]] Result<> erase_parts(const Desk& desk, const DiningTable& table);

}  // namespace portico::booking
