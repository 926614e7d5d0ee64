#include "tests/worker/projects/expected_tools.hpp"

#include "shared/text/ascii.hpp"

namespace portico::testing {
namespace {

constexpr struct {
  std::string_view area;
  std::string_view scope;
  std::string_view role;
  std::string_view names;
} groups[]{
    {"organization", "read", "viewer", "list_organizations get_organization list_members"},
    {"organization", "read", "manager", "get_analytics"},
    {"tasks", "read", "viewer",
     "list_tasks get_task find_similar_tasks list_projects get_project list_milestones get_milestone"},
    {"tasks", "read", "member", "estimate_task_effort"},
    {"tasks", "write", "member", "create_task update_task"},
    {"tasks", "write", "manager", "create_project update_project create_milestone update_milestone"},
    {"tasks", "delete", "member", "delete_task"},
    {"tasks", "delete", "admin", "delete_project"},
    {"tasks", "delete", "manager", "delete_milestone"},
    {"sprints", "read", "viewer", "list_sprints get_sprint"},
    {"sprints", "read", "member", "suggest_sprint_plan get_week_plan"},
    {"sprints", "read", "manager", "get_team_workload"},
    {"sprints", "write", "manager", "create_sprint update_sprint"},
    {"sprints", "write", "member", "add_task_to_sprint set_week_plan"},
    {"sprints", "delete", "manager", "delete_sprint"},
    {"time", "read", "member", "list_time_entries get_running_timer list_calendar_events find_free_slots"},
    {"time", "write", "member", "create_time_entry update_time_entry stop_timer create_calendar_event"},
    {"time", "delete", "member", "delete_time_entry"},
    {"crm", "read", "member",
     "list_crm_leads get_crm_lead list_crm_activities get_lead_engine_dashboard get_weekly_briefing "
     "list_crm_email_drafts list_network_contacts get_network_contact"},
    {"crm", "write", "member",
     "create_crm_lead update_crm_lead create_crm_activity create_crm_email_draft create_network_contact "
     "update_network_contact"},
    {"crm", "delete", "manager", "delete_crm_lead delete_network_contact"},
    {"crm", "delete", "member", "delete_crm_email_draft"},
    {"invoices", "read", "manager", "list_invoices get_invoice list_receipts get_income_overview"},
    {"invoices", "write", "manager", "create_invoice update_invoice update_receipt"},
    {"invoices", "write", "admin", "finalize_invoice create_invoice_correction"},
    {"invoices", "delete", "admin", "delete_receipt"},
    {"budgeting", "read", "manager",
     "list_budget_overview get_project_budget get_budget_forecast list_retainers list_expenses list_hourly_rates"},
    {"budgeting", "write", "manager", "set_project_budget set_retainer create_expense update_expense"},
    {"budgeting", "write", "admin", "set_hourly_rate"},
    {"budgeting", "delete", "manager", "delete_expense"},
    {"budgeting", "delete", "admin", "delete_hourly_rate"},
    {"knowledge", "read", "viewer",
     "search_kb list_kb_items get_kb_item list_kb_categories list_meeting_notes get_meeting_note list_files "
     "list_file_folders"},
    {"knowledge", "read", "member", "list_notes get_note"},
    {"knowledge", "write", "member",
     "create_kb_item update_kb_item create_note update_note create_meeting_note update_meeting_note"},
    {"knowledge", "delete", "manager", "delete_kb_item"},
    {"knowledge", "delete", "member", "delete_note delete_meeting_note"},
    {"goals", "read", "viewer", "list_goals get_goal list_kpis get_kpi"},
    {"goals", "read", "member", "list_weekly_reviews get_weekly_review"},
    {"goals", "write", "manager", "create_goal update_goal create_kpi update_kpi"},
    {"goals", "write", "member", "record_kpi_value save_weekly_review"},
    {"goals", "delete", "manager", "delete_goal delete_kpi"},
    {"goals", "delete", "member", "delete_weekly_review"},
};

}  // namespace

std::vector<ExpectedTool> expected_tools() {
  std::vector<ExpectedTool> tools;
  for (const auto& [area, scope, role, names] : groups) {
    for (const auto name : split(names, ' ')) tools.push_back({name, area, scope, role});
  }
  return tools;
}

}  // namespace portico::testing
