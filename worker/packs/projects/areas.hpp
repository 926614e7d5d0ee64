#pragma once

#include "worker/packs/projects/records/tools.hpp"

namespace portico::projects {

// An organisation's own area cannot be switched off.
inline constexpr Module organization_module{""};
inline constexpr Module tasks_module{"tasks"};
inline constexpr Module sprints_module{"sprints"};
inline constexpr Module time_module{"time"};
inline constexpr Module crm_module{"crm"};
inline constexpr Module invoices_module{"invoices"};
inline constexpr Module budgeting_module{"budgeting"};
inline constexpr Module knowledge_module{"knowledge"};
inline constexpr Module goals_module{"goals"};

inline constexpr Module switchable_modules[]{tasks_module,    sprints_module,   time_module,      crm_module,
                                             invoices_module, budgeting_module, knowledge_module, goals_module};

// Each is defined in the folder of its name.
extern const Area organization_area;
extern const Area tasks_area;
extern const Area sprints_area;
extern const Area time_area;
extern const Area budgeting_area;
extern const Area invoices_area;
extern const Area crm_area;
extern const Area knowledge_area;
extern const Area search_area;
extern const Area files_area;
extern const Area goals_area;
extern const Area google_area;
extern const Area calendar_area;
extern const Area analytics_area;

}  // namespace portico::projects
