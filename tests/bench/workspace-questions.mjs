// What the workspace benchmark asks of each read tool.
import { addDays, isoWeek } from './workspace-history.mjs';

/** Their time is the outside service's. */
export const OUTSIDE_TOOLS = ['get_analytics', 'list_calendar_events', 'find_free_slots'];

/** Lists of `[tool, what is asked, arguments]`. `pages` are those that should cost the same at any size. */
export function questionsFor({ today, weeks }) {
  const month = { from: addDays(today, -30), to: today };
  const week = isoWeek(today);
  // The first projects run throughout, so their records lie in every block.
  const standing = { projectId: 6 };
  const old = { projectId: 20 };
  const recent = { projectId: Math.floor(2.5 * weeks) + 5 };
  const task = 250 * weeks - 300;
  const [activeSprint, nextSprint] = [weeks / 2, weeks / 2 + 1];

  const pages = [
    ['list_tasks', 'of a recent project', recent],
    ['list_tasks', 'of an old project', { ...old, limit: 20 }],
    ['list_tasks', 'open, of a standing project', { ...standing, open: true, limit: 20 }],
    ['list_tasks', 'of a member, by priority', { assigneeId: 7, priority: 'medium', limit: 40 }],
    ['list_tasks', 'due in a month', month],
    ['list_tasks', 'with a word', { query: 'checkout', limit: 40 }],
    ['list_time_entries', 'of a month', month],
    ['list_time_entries', 'of a standing project', { ...standing, limit: 15 }],
    ['list_time_entries', 'with a word', { query: 'Kunde', limit: 15 }],
    ['list_projects', 'active', { status: 'active' }],
    ['list_milestones', 'due in a month', { ...month, limit: 20 }],
    ['list_sprints', 'completed', { status: 'completed', limit: 8 }],
    ['list_crm_leads', 'overdue', { overdue: true }],
    ['list_crm_activities', 'of a lead', { leadId: 20 }],
    ['list_crm_email_drafts', 'with a word', { query: 'Angebot' }],
    ['list_network_contacts', 'overdue', { overdue: true }],
    ['list_invoices', 'unpaid', { unpaid: true }],
    ['list_receipts', 'of a month', month],
    ['list_expenses', 'of a month', month],
    ['list_hourly_rates', 'of a member', { memberId: 3 }],
    ['list_kb_items', 'of a category', { category: 'Engineering', limit: 30 }],
    ['list_kb_items', 'with a word', { query: 'Onboarding' }],
    ['list_notes', 'with a word', { query: 'Kunde' }],
    ['list_meeting_notes', 'of a month', month],
    ['list_files', 'of a folder', { folderId: 1 }],
    ['list_goals', 'active', { status: 'active' }],
    ['list_weekly_reviews', 'of a member', { memberId: 2, limit: 20 }],
  ];
  const plainRecords = 'task milestone crm_lead network_contact invoice kb_item note meeting_note goal kpi'.split(' ');
  const others = [
    ['list_organizations', '', {}],
    ['get_organization', '', {}],
    ['list_members', '', {}],
    ...plainRecords.map((record) => [`get_${record}`, '', { id: 7 }]),
    ['list_tasks', 'the longest page', { limit: 200 }],
    ['list_tasks', 'with words that none has', { query: 'Zeppelin Xylophon' }],
    ['list_time_entries', 'the longest page', { limit: 200 }],
    ['list_time_entries', 'with words that none has', { query: 'Zeppelin Xylophon' }],
    ['list_milestones', 'the longest page', { limit: 200 }],
    ['get_project', 'standing', { id: standing.projectId }],
    ['find_similar_tasks', 'to a task', { taskId: task }],
    ['find_similar_tasks', 'to words with a slip', { query: 'Fix Warenkrob checkout' }],
    ['estimate_task_effort', 'of a task', { taskId: task }],
    ['estimate_task_effort', 'without a precedent', { query: 'Zeppelin Xylophon' }],
    ['get_sprint', 'active', { id: activeSprint }],
    ['suggest_sprint_plan', '', { sprintId: nextSprint }],
    ['get_week_plan', '', { week }],
    ['get_team_workload', '', { week }],
    ['get_running_timer', '', {}],
    ['get_lead_engine_dashboard', '', {}],
    ['get_weekly_briefing', '', { week }],
    ['get_income_overview', 'of all years', { from: '2000-01-01' }],
    ['get_income_overview', 'by payment', { from: addDays(today, -365), basis: 'payment_date' }],
    ['list_budget_overview', '', {}],
    ['get_project_budget', 'standing', standing],
    ['get_budget_forecast', 'standing', standing],
    ['get_budget_forecast', 'recent', recent],
    ['list_retainers', '', {}],
    ['search_kb', '', { query: 'Onboarding Prozess' }],
    ['search_kb', 'a question with a slip', { query: 'Wie läuft der Datenschutz beim Newsleter?' }],
    ['list_kb_categories', '', {}],
    ['list_file_folders', '', {}],
    ['list_kpis', '', {}],
    ['get_weekly_review', '', { week }],
  ];
  return { pages, others };
}
