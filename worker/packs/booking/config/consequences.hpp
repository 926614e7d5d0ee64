#pragma once

#include "worker/packs/booking/event.hpp"
#include "worker/packs/booking/plan.hpp"

// What a config change does to coming bookings. It strands some, and cancels none.
namespace portico::booking {

// After a change of the settings, a floor plan or the hours.
[[nodiscard]] Result<> follow_layout(const Venue& before, const Desk& desk, Change& change);

// `after` is null if the event is deleted.
[[nodiscard]] Result<> follow_event(const Event& before, const Event* after, const Desk& desk, Change& change);

}  // namespace portico::booking
