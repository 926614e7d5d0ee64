#pragma once

#include <string_view>
#include <vector>

#include "worker/packs/booking/seating/occupancy.hpp"
#include "worker/packs/booking/venue.hpp"

namespace portico::booking {

// Why the floor and its hours do not suit a stay. `floor` is null for an object that is gone.
[[nodiscard]] std::vector<std::string_view> problems_of(const Venue& venue, const Floor* floor, const Stay& stay);

// Apart from those, since it reads the whole day.
[[nodiscard]] bool exceeds_capacity(Store& store, const Floor& floor, const Stay& stay);
inline constexpr std::string_view over_capacity = "the object is over its capacity";

// It has none on a floor that has some, or one of its own is gone.
[[nodiscard]] bool needs_tables(const Floor& floor, const Stay& stay);

}  // namespace portico::booking
