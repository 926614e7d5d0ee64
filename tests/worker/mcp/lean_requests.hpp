#pragma once

#include <string_view>

namespace portico::testing {

struct PlainRequest {
  std::string_view words;
  std::string_view tool;
};

// Written by a model from the project tools' names alone, before the search and the tools' descriptions existed.
// They measure the search: never change one to make it pass.
inline constexpr PlainRequest english_requests[]{
    {"who is in our team", "list_members"},
    {"show me my open tasks", "list_tasks"},
    {"add a to-do to call the printer tomorrow", "create_task"},
    {"mark the homepage task as done", "update_task"},
    {"how long will this task probably take", "estimate_task_effort"},
    {"start a new project for the bakery", "create_project"},
    {"which milestones are coming up", "list_milestones"},
    {"put this ticket into the current sprint", "add_task_to_sprint"},
    {"who is overloaded this week", "get_team_workload"},
    {"log two hours on the redesign", "create_time_entry"},
    {"stop the clock", "stop_timer"},
    {"when am I free on Thursday", "find_free_slots"},
    {"schedule a meeting with Anna on Friday", "create_calendar_event"},
    {"add a new prospect from the trade fair", "create_crm_lead"},
    {"record that I phoned the lead today", "create_crm_activity"},
    {"draft a follow-up email to this lead", "create_crm_email_draft"},
    {"which invoices are still unpaid", "list_invoices"},
    {"bill the client for March", "create_invoice"},
    {"cancel an invoice that was already sent", "create_invoice_correction"},
    {"how much revenue did we make this year", "get_income_overview"},
    {"how much of the project's budget is left", "get_project_budget"},
    {"change my hourly rate to 95 euros", "set_hourly_rate"},
    {"enter the train ticket as an expense", "create_expense"},
    {"look up the holiday policy in the wiki", "search_kb"},
    {"write down the minutes of today's meeting", "create_meeting_note"},
    {"remove that note", "delete_note"},
    {"what documents have been uploaded", "list_files"},
    {"what are our goals for this quarter", "list_goals"},
    {"enter this month's number for the churn metric", "record_kpi_value"},
    {"write my review of the week", "save_weekly_review"},
};

inline constexpr PlainRequest german_requests[]{
    {"Zu welchen Organisationen gehöre ich?", "list_organizations"},
    {"Welche Aufgaben sind überfällig?", "list_tasks"},
    {"Leg eine neue Aufgabe für das Angebot an", "create_task"},
    {"Lösch die doppelte Aufgabe", "delete_task"},
    {"Gab es schon mal ähnliche Aufgaben?", "find_similar_tasks"},
    {"Zeig mir alle laufenden Projekte", "list_projects"},
    {"Verschiebe den Meilenstein auf Ende Mai", "update_milestone"},
    {"Schlag vor, was in den nächsten Sprint soll", "suggest_sprint_plan"},
    {"Was steht diese Woche auf meinem Plan?", "get_week_plan"},
    {"Wie viele Stunden habe ich gestern gearbeitet?", "list_time_entries"},
    {"Läuft meine Stoppuhr noch?", "get_running_timer"},
    {"Korrigiere den Zeiteintrag von Montag", "update_time_entry"},
    {"Welche Termine habe ich morgen?", "list_calendar_events"},
    {"Zeig mir unsere Interessenten", "list_crm_leads"},
    {"Setz den Lead auf gewonnen", "update_crm_lead"},
    {"Speichere Frau Berger als neuen Kontakt", "create_network_contact"},
    {"Schreib eine Rechnung an die Firma Huber", "create_invoice"},
    {"Rechnung endgültig abschließen", "finalize_invoice"},
    {"Welche Belege fehlen noch für die Buchhaltung?", "list_receipts"},
    {"Wann ist das Budget voraussichtlich aufgebraucht?", "get_budget_forecast"},
    {"Setze das Projektbudget auf 20.000 Euro", "set_project_budget"},
    {"Welche Ausgaben hatten wir im Januar?", "list_expenses"},
    {"Wie hoch sind unsere Stundensätze?", "list_hourly_rates"},
    {"Einen Artikel in der Wissensdatenbank anlegen", "create_kb_item"},
    {"Mach eine Notiz: Milch kaufen", "create_note"},
    {"Zeig das Protokoll der letzten Besprechung", "list_meeting_notes"},
    {"Welche Ordner gibt es?", "list_file_folders"},
    {"Ein neues Ziel für das Jahr festlegen", "create_goal"},
    {"Wie stehen unsere Kennzahlen?", "list_kpis"},
    {"Entferne meinen Wochenrückblick", "delete_weekly_review"},
};

}  // namespace portico::testing
