#pragma once

#include <optional>

#include "worker/packs/projects/crm/wording.hpp"
#include "worker/tools/tool.hpp"

namespace portico::projects {

// Of one owner's leads, or of all.
[[nodiscard]] RawJson lead_dashboard(Workspace& workspace, std::optional<Id> owner_id);

// The briefing, or first a call to the model.
[[nodiscard]] ToolOutcome weekly_briefing(Workspace& workspace, Date monday, Language language);

}  // namespace portico::projects
