#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/time/time_entry.hpp"

namespace portico::projects {
namespace {

constexpr const EntitySchema* entities[]{&entity_schema<TimeEntry>};

}  // namespace

constexpr Area time_area{.entities = entities};

}  // namespace portico::projects
