#include <algorithm>

#include "shared/store/single.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/packs/booking/tools/tools.hpp"
#include "worker/packs/booking/venue.hpp"

namespace portico::booking {

std::string_view lacks_reservations_mode(Store& store) {
  return load_single<DoorSettings>(store)->agent_mode == AgentMode::reservations ? "" : "the agent mode reservations";
}

std::string_view lacks_events_mode(Store& store) {
  return load_single<DoorSettings>(store)->agent_mode == AgentMode::events ? "" : "the agent mode events";
}

std::string_view lacks_reservations(Store& store) {
  const auto mode = lacks_reservations_mode(store);
  return mode.empty() && Venue::load(store)->floors.empty() ? "an object; create one at the config door" : mode;
}

std::string_view lacks_events(Store& store) {
  const auto mode = lacks_events_mode(store);
  return mode.empty() && !Venue::load(store)->has_events ? "an event; create one at the config door" : mode;
}

std::string_view lacks_tables(Store& store) {
  const auto has_tables = [](const Floor& floor) { return !floor.tables.empty(); };
  return std::ranges::any_of(Venue::load(store)->floors, has_tables) ? "" : "a table; create one at the config door";
}

}  // namespace portico::booking
