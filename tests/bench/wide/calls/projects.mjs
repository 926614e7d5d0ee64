import { dayFromNow } from '../../../e2e/support/booking.mjs';
import { after } from './banking.mjs';

const FILE = Buffer.from(`%PDF-1.7\n${'x'.repeat(200_000)}`);
const CLIENT = { name: 'Müller AG', address: 'Hamburg', email: 'billing@example.com' };
const LINES = [{ description: 'Work', unitPriceCents: 100_300 }];
const LAST_WEEK = { from: dayFromNow(-7), to: dayFromNow(-1) };
const QUARTER = { from: dayFromNow(-90), to: dayFromNow(0) };

const idOf =
  (maker, more, field = 'id') =>
  async (tour) => ({ [field]: await tour.freshId(maker), ...more });
const inNewProject = (more) => idOf('create_project', more, 'projectId');
const someTime = async (tour) => ({ ids: [await tour.freshId('create_time_entry')] });

async function withGoogle(tour) {
  await tour.fresh('GET /google/callback');
  return {};
}

export const projects = {
  set_up_organization: { paymentTermDays: 14 },
  set_working_hours: { workingHours: [{ weekdays: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '09:00', to: '17:00' }] },
  create_task: (tour) => ({
    projectId: tour.facts.projectId,
    description: 'Das Angebot prüfen und die Rechnung senden',
  }),
  create_project: { client: CLIENT },
  create_sprint: { endDate: dayFromNow(13) },
  add_task_to_sprint: idOf('create_task', {}, 'taskId'),
  create_time_entry: (tour) => ({ projectId: tour.facts.projectId, minutes: 30 }),
  stop_timer: async (tour) => {
    await tour.fresh('create_time_entry', { minutes: undefined, startedAt: new Date(Date.now() - 600_000) });
  },
  approve_time_entries: someTime,
  'approve_time_entries (a week)': async (tour) => {
    await tour.fresh('reopen_time_entries', { ids: undefined, ...LAST_WEEK });
    return LAST_WEEK;
  },
  reject_time_entries: someTime,
  reopen_time_entries: async (tour) => {
    const args = await someTime(tour);
    await tour.fresh('approve_time_entries', args);
    return args;
  },
  export_time_entries: QUARTER,
  get_budget_forecast: after('set_project_budget'),
  set_project_budget: { type: 'money', amount: 5_000_000 },
  set_retainer: inNewProject({
    interval: 'monthly',
    startDate: dayFromNow(0),
    includedMinutes: 600,
    feeCents: 90_000,
    overageRateCents: 9000,
  }),
  set_hourly_rate: inNewProject({ billCents: 9000 }),
  delete_budget: async (tour) => ({ id: await tour.freshId('set_project_budget', await inNewProject()(tour)) }),
  create_invoice: { buyer: CLIENT, lines: LINES, servicePeriod: QUARTER },
  'create_invoice (from time)': async (tour) => {
    const projectId = await tour.freshId('create_project');
    await tour.fresh('set_hourly_rate', { projectId });
    await tour.server.callMany('projects', 'create_time_entry', 50, () => ({ projectId, minutes: 30 }));
    await tour.fresh('approve_time_entries', { ids: undefined, projectId });
    return { fromProject: { projectId } };
  },
  update_invoice: (tour) => ({ note: `Note ${tour.serial()}` }),
  finalize_invoice: idOf('create_invoice'),
  create_invoice_correction: idOf('finalize_invoice', {}, 'invoiceId'),
  set_invoice_lines: idOf('create_invoice', { lines: LINES }),
  download_invoice_mail: idOf('finalize_invoice'),
  mark_invoice_sent: idOf('finalize_invoice'),
  record_payment: idOf('finalize_invoice', { amountCents: 1000 }, 'invoiceId'),
  delete_payment: async (tour) => {
    const invoiceId = await tour.freshId('record_payment');
    return { id: (await tour.fresh('list_payments', { invoiceId })).items[0].id };
  },
  upload_receipt: { upload: FILE, fileName: 'receipt.pdf', grossCents: 11_900, netCents: 10_000 },
  update_receipt: (tour) => ({ vendor: `Vendor ${tour.serial()}` }),
  create_crm_lead: (tour) => ({ company: `Firma ${tour.serial()}`, email: `lead${tour.serial()}@example.com` }),
  update_crm_lead: { stage: 'qualified' },
  create_crm_email_draft: idOf('create_crm_lead', {}, 'leadId'),
  update_crm_email_draft: { body: 'Guten Tag' },
  search_kb: { query: 'Rechnung Angebot' },
  find_similar_tasks: { query: 'Angebot prüfen' },
  estimate_task_effort: { query: 'Angebot prüfen' },
  upload_file: { upload: FILE },
  get_weekly_review: idOf('save_weekly_review'),
  save_weekly_review: { wins: 'Shipped' },

  set_google_client: (tour) => tour.outside.providers.google,
  remove_google_client: after('set_google_client'),
  start_google_connection: after('set_google_client', { calendar: true, analytics: true }),
  disconnect_google: withGoogle,
  list_calendar_events: withGoogle,
  find_free_slots: async (tour) => ({ ...(await withGoogle(tour)), memberIds: [1] }),
  create_calendar_event: async (tour) => {
    await withGoogle(tour);
    return { start: `${dayFromNow(3)}T10:00`, end: `${dayFromNow(3)}T11:00` };
  },
  get_analytics: after('connect_posthog'),
  connect_posthog: (tour) => tour.outside.providers.posthog,
  connect_ga4: withGoogle,
  test_analytics: after('connect_posthog'),
  disconnect_analytics: after('connect_posthog'),
};
