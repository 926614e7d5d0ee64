#pragma once

#include "worker/packs/projects/analytics/report.hpp"
#include "worker/tools/tool.hpp"

// Each is one step of a tool: a Fetch, or at last the report. A later step keeps the first one's window.
namespace portico::projects {

[[nodiscard]] Result<ToolOutcome> ask_posthog(Workspace& workspace, const AnalyticsSource& source, Window window);
[[nodiscard]] Result<ToolOutcome> ask_ga4(Workspace& workspace, const AnalyticsSource& source, Window window);

}  // namespace portico::projects
