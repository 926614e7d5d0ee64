#pragma once

#include "shared/result.hpp"
#include "worker/services/context.hpp"

// An invented restaurant, and invented guests.
namespace portico::booking {

[[nodiscard]] Result<> add_demo_restaurant(Context& context);
// Bookings for today and the next Saturday, and two events.
[[nodiscard]] Result<> add_demo_bookings(Context& context);

}  // namespace portico::booking
