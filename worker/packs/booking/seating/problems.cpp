#include "worker/packs/booking/seating/problems.hpp"

#include <algorithm>

#include "worker/packs/booking/seating/load.hpp"

namespace portico::booking {

bool needs_tables(const Floor& floor, const Stay& stay) {
  if (stay.tables.empty()) return !stay.closes && (!floor.tables.empty() || !floor.object.capacity);
  return std::ssize(floor.ids_of(stay.tables)) < stay.tables.size();
}

bool exceeds_capacity(Store& store, const Floor& floor, const Stay& stay) {
  if (!floor.object.capacity || stay.number == 0) return false;
  const auto stays = Occupancy(store, floor.object.id).around(stay.span);
  return Load(stays, stay.span).check_covers({}, floor.object, {}) == Obstacle::full;
}

std::vector<std::string_view> problems_of(const Venue& venue, const Floor* floor, const Stay& stay) {
  std::vector<std::string_view> problems;
  if (stay.number == 0) return problems;
  if (!floor) return {"its object is deleted"};
  if (!floor->object.active) problems.emplace_back("its object is inactive");
  if (!floor->sitting_at(venue.service_time(Instant(Minutes(stay.span.from))))) {
    problems.emplace_back("it is outside the opening hours");
  }
  if (needs_tables(*floor, stay)) {
    problems.emplace_back("it has no table");
  } else if (!stay.tables.empty() && floor->seats_at(stay.tables) < stay.number) {
    problems.emplace_back("its table is too small");
  } else if (stay.tables.size() > 1 && !std::ranges::contains(floor->options, stay.tables, &Option::tables)) {
    problems.emplace_back("its tables are no declared combination");
  }
  return problems;
}

}  // namespace portico::booking
