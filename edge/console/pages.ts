// Every page of the console, in the order of the navigation.
import type { ComponentType } from 'preact';
import { AgentSettings } from './pages/agent-settings.tsx';
import { OwnApis } from './pages/apis/apis.tsx';
import { Backup } from './pages/backup.tsx';
import { Accounts } from './pages/banking/accounts.tsx';
import { Categories } from './pages/banking/categories.tsx';
import { Import } from './pages/banking/import.tsx';
import { Kontoflux } from './pages/banking/kontoflux.tsx';
import { Transactions } from './pages/banking/transactions.tsx';
import { DaySheet } from './pages/booking/day-sheet.tsx';
import { Outbox } from './pages/booking/outbox.tsx';
import { Widget } from './pages/booking/widget.tsx';
import { Connect } from './pages/connect/connect.tsx';
import { Dashboard } from './pages/dashboard.tsx';
import { Integrations } from './pages/integrations/integrations.tsx';
import { Invoices } from './pages/invoices/invoices.tsx';
import { Receipts } from './pages/invoices/receipts.tsx';
import { AuditTrail, SecurityLog } from './pages/logs.tsx';
import { MissingTool } from './pages/missing-tool.tsx';
import { MyConnections, OAuthApps } from './pages/oauth.tsx';
import { Organizations } from './pages/organizations.tsx';
import { Budgets } from './pages/projects/budgets.tsx';
import { Drafts } from './pages/projects/drafts.tsx';
import { Exports } from './pages/projects/exports.tsx';
import { Files } from './pages/projects/files.tsx';
import { Profile } from './pages/projects/profile.tsx';
import { Team } from './pages/projects/team.tsx';
import { TimeApproval } from './pages/projects/time.tsx';
import { Services } from './pages/services/services.tsx';
import { ToolConsole } from './pages/tool-console.tsx';
import { UserKeys } from './pages/user-keys.tsx';
import { Groups, Users } from './pages/users.tsx';
import type { IconName } from './ui/icon.tsx';

/** `path` is what follows the page's own part of the address. */
type Component = ComponentType<{ path: string[] }>;

/** A page is shown to those who may run the action that it needs, or one of several. */
type Entry = [path: string, title: string, icon: IconName, needs: string | string[], component: Component];

const SECTIONS: Record<string, Entry[]> = {
  '': [['', 'Dashboard', 'home', 'who_am_i', Dashboard]],
  Automations: [
    ['integrations', 'Integrations', 'server', 'list_integrations', Integrations],
    ['apis', 'Own APIs', 'code', 'list_apis', OwnApis],
    ['connect', 'Connect a client', 'plug', 'list_endpoints', Connect],
    ['connections', 'My connections', 'link', 'list_my_oauth_connections', MyConnections],
  ],
  Banking: [
    ['accounts', 'Accounts', 'bank', 'get_accounts', Accounts],
    ['transactions', 'Transactions', 'swap', 'get_transactions', Transactions],
    ['import', 'Import', 'upload', 'import_statement', Import],
    ['categories', 'Categories and rules', 'tag', 'get_categories', Categories],
    ['kontoflux', 'Kontoflux', 'sync', 'get_kontoflux_status', Kontoflux],
  ],
  Booking: [
    ['day', 'Day sheet', 'calendar', 'day_overview', DaySheet],
    ['widget', 'Widget', 'window', 'get_door_settings', Widget],
    ['outbox', 'Outbox', 'mail', 'list_messages', Outbox],
  ],
  Projects: [
    ['time', 'Time approval', 'clock', 'list_team_time_entries', TimeApproval],
    ['invoices', 'Invoices', 'document', 'list_invoices', Invoices],
    ['receipts', 'Receipts', 'receipt', 'list_receipts', Receipts],
    ['budgets', 'Rates and budgets', 'chart', 'list_hourly_rates', Budgets],
    ['drafts', 'CRM drafts', 'mail', 'list_crm_email_drafts', Drafts],
    ['files', 'Files', 'folder', 'list_files', Files],
    ['exports', 'Exports', 'download', ['export_invoices', 'export_time_entries'], Exports],
    ['team', 'Hours and calendars', 'calendar', 'list_members', Team],
    ['profile', 'Organisation profile', 'building', 'set_up_organization', Profile],
  ],
  'Configuration › AI': [
    ['agent', 'Agent settings', 'sliders', 'get_door_settings', AgentSettings],
    ['tools', 'Tool console', 'terminal', 'list_endpoints', ToolConsole],
    ['why', 'Why is this tool missing?', 'search', 'explain_access', MissingTool],
  ],
  'Configuration › System': [
    ['keys', 'API keys', 'key', 'list_user_keys', UserKeys],
    ['users', 'Users', 'user', 'list_users', Users],
    ['groups', 'Groups and rights', 'lock', 'list_groups', Groups],
    ['organizations', 'Organisations', 'building', 'list_all_organizations', Organizations],
    ['apps', 'OAuth apps', 'grid', 'list_oauth_apps', OAuthApps],
    ['services', 'Outside services', 'cloud', ['get_mail_settings', 'get_analytics_settings'], Services],
    ['backup', 'Backup', 'archive', 'begin_export', Backup],
  ],
  Logs: [
    ['audit', 'Audit trail', 'list', 'list_audit_entries', AuditTrail],
    ['security', 'Security log', 'shield', 'list_security_events', SecurityLog],
  ],
};

export const PAGES = Object.entries(SECTIONS).flatMap(([section, entries]) =>
  entries.map(([path, title, icon, needs, Component]) => ({ section, path, title, icon, needs, Component })),
);
