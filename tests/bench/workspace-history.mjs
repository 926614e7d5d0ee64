// A seeded agency of 40 people, entered week by week through the tools and console actions.
import assert from 'node:assert/strict';
import { bearer, send } from '../e2e/support/edge.mjs';
import { valueOf } from '../e2e/support/messages.mjs';
import { random } from '../e2e/support/transactions.mjs';

const MEMBERS = 40;
const ENTRIES_A_MEMBER = 25;
const TASKS_A_WEEK = 250;
const ARTICLES_A_WEEK = 25;
// These run throughout, and the first five have retainers. Any other project lasts PROJECT_WEEKS.
const STANDING_PROJECTS = 8;
const RETAINERS = 5;
const PROJECT_WEEKS = 12;
const KPIS = 10;
const BATCH = 50;
const DAY_MS = 86_400_000;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const split = (text) => text.split(' ');
export const addDays = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

const VERBS = split('Fix Build Review Design Test Migrate Document Prüfen Anpassen Planen Deploy Update');
const CATEGORIES = split('Team Engineering Sales Design Finance Support Legal Marketing Hosting Security');
const COMMON_WORDS = split(
  'die und the der for mit with Kunde page Seite client server Daten shop design Fehler login report Angebot import ' +
    'export Suche checkout Rechnung newsletter release backup Formular payment Vertrag tracking Schnittstelle ' +
    'database Onboarding Prozess hosting Warenkorb translation invoice Datenschutz monitoring Urlaub budget',
);
const SYLLABLES = split('an be da er fi ge ha in ko la me nu or pa ri sch ta ung ver wi zu lo mer kat bil sto ren');

/** Words as often as in a language: the nth of 10,000 is 1/n as frequent as the first. */
function writer(next) {
  const invented = () => times(2 + next(3), () => SYLLABLES[next(SYLLABLES.length)]).join('');
  const vocabulary = [...COMMON_WORDS, ...times(10_000 - COMMON_WORDS.length, invented)];
  const word = () => vocabulary[Math.floor(vocabulary.length ** (next(1e6) / 1e6)) - 1];
  return (least, most = least) => times(least + next(most - least + 1), word).join(' ');
}

class Agency {
  #next = random(6);
  #words = writer(this.#next);
  #members = [];
  #projects = [];
  #standingTasks = [];
  #recentTasks = [];
  #leads = [];
  #sprint;
  #billableMinutes = {};

  constructor(base, credentials, today, weeks) {
    Object.assign(this, { base, credentials, today, weeks });
    this.#members.push({ id: 1, key: credentials.endpoints.projects.key });
  }

  async live() {
    await this.#found();
    for (let week = 0; week < this.weeks; week++) {
      this.week = week;
      if (week % 20 === 0) console.error(`Week ${week + 1} of ${this.weeks}`);
      await this.#startProjects();
      await this.#plan();
      await this.#work();
      await this.#sell();
      await this.#write();
      await this.#bill();
    }
    await this.#planAhead();
    return this.#billableMinutes;
  }

  #pick = (list) => list[this.#next(list.length)];
  #day = (offset = 0) => addDays(this.today, 7 * (this.week - this.weeks) + 1 + offset);
  #isRecent = (weeks) => this.weeks - this.week <= weeks;

  /** One call for each of the arguments, in batches. */
  async #calls(name, allArguments, { key } = this.#members[0]) {
    const values = [];
    for (let first = 0; first < allArguments.length; first += BATCH) {
      const batch = allArguments
        .slice(first, first + BATCH)
        .map((args, id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } }));
      const headers = { ...bearer(key), 'mcp-protocol-version': '2025-03-26' };
      const { json, text } = await send(`${this.base}/api/mcp`, { headers, body: JSON.stringify(batch) });
      assert.ok(Array.isArray(json), text);
      values.push(...json.map((answer) => valueOf(answer.result ?? { isError: true, ...answer })));
    }
    return values;
  }

  #call = async (name, args, member) => (await this.#calls(name, [args], member))[0];
  #many = (name, count, make) => this.#calls(name, times(count, make));

  async #action(name, args, { query = '', organization = { 'x-organization': '1' } } = {}) {
    const headers = { ...bearer(this.credentials.adminKey), ...organization };
    const body = JSON.stringify(args);
    const { status, json, text } = await send(`${this.base}/admin/api/${name}${query}`, { headers, body });
    assert.equal(status, 200, `${name}: ${text}`);
    return json;
  }

  #upload = (name, details) => this.#action(name, 'contents', { query: `?${new URLSearchParams(details)}` });

  async #found() {
    const admin = (name, args) => this.#action(name, args, { organization: {} });
    while (this.#members.length < MEMBERS) {
      const name = `member${this.#members.length + 1}`;
      const { user } = await admin('invite_user', { email: `${name}@example.com`, name });
      const seat = { userId: user.id, organizationId: 1 };
      await admin('create_membership', { ...seat, role: 'member' });
      const { key } = await admin('create_user_key', { ...seat, name, door: 'projects', scopes: ['read', 'write'] });
      this.#members.push({ id: user.id, key });
    }
    await this.#call('set_hourly_rate', { billCents: 10_000, costCents: 6000 });
    await this.#many('set_hourly_rate', MEMBERS / 2, (n) => ({ memberId: n + 1, billCents: 9000 + 250 * n }));
    await this.#many('create_kpi', KPIS, () => ({ name: this.#words(2), target: 100 }));
    for (const name of CATEGORIES) await this.#action('create_file_folder', { name });
  }

  async #startProjects() {
    const ended = this.#projects.filter(({ lastWeek }) => lastWeek < this.week);
    this.#projects = this.#projects.filter((project) => !ended.includes(project));
    await this.#calls(
      'update_project',
      ended.map(({ id }) => ({ id, status: id % 2 ? 'completed' : 'archived' })),
    );

    for (let left = this.week === 0 ? 30 : 2 + (this.week % 2); left > 0; left--) {
      const client = { name: `${this.#words(2)} GmbH`, address: 'Weg 2, Hamburg', country: 'DE' };
      const { id } = await this.#call('create_project', { name: this.#words(2), client, startDate: this.#day() });
      const projectId = id;
      const isStanding = id <= STANDING_PROJECTS;
      const milestones = await this.#many('create_milestone', 2, (n) => {
        return { projectId, title: this.#words(2), dueDate: this.#day(40 * (n + 1)) };
      });
      // Every third has a fixed price. Nobody approves its time, so its rates are looked up and not frozen.
      const byTheHour = id > RETAINERS && id % 3 !== 0;
      const lastWeek = isStanding ? Infinity : this.week + (this.week === 0 ? 3 + (id % 9) : PROJECT_WEEKS - 1);
      this.#projects.push({ id, byTheHour, lastWeek, milestoneIds: milestones.map((each) => each.id) });
      await this.#call('set_project_budget', { projectId, type: 'money', amount: isStanding ? 1e8 : 6e6 });
      if (id % 4 === 0) await this.#call('set_hourly_rate', { projectId, billCents: 12_000 });
      if (id <= RETAINERS) {
        const terms = { includedMinutes: 9000, feeCents: 1_200_000, overageRateCents: 11_000, rollover: true };
        await this.#call('set_retainer', { projectId, startDate: `${this.#day().slice(0, 8)}01`, ...terms });
      }
    }
  }

  async #plan() {
    const statuses = ['backlog', 'todo', 'in_progress', 'review', 'done'];
    const tasks = await this.#many('create_task', TASKS_A_WEEK, (n) => {
      const project = this.#pick(this.#projects);
      return {
        projectId: project.id,
        title: `${this.#pick(VERBS)} ${this.#words(2, 5)}`,
        description: n % 2 ? this.#words(5, 40) : '',
        status: this.#isRecent(4) ? this.#pick(statuses) : n % 10 ? 'done' : 'backlog',
        priority: this.#pick(['low', 'medium', 'medium', 'high', 'urgent']),
        assigneeId: this.#pick(this.#members).id,
        dueDate: n % 3 ? this.#day(this.#next(28)) : null,
        estimateMinutes: n % 7 ? 30 * (1 + this.#next(16)) : null,
        milestoneId: n % 4 ? null : this.#pick(project.milestoneIds),
      };
    });
    if (this.week === 0) this.#standingTasks = tasks.filter(({ projectId }) => projectId <= STANDING_PROJECTS);
    this.#recentTasks = [...this.#recentTasks.slice(-2 * TASKS_A_WEEK), ...tasks].filter(({ projectId }) =>
      this.#projects.some(({ id }) => id === projectId),
    );

    if (this.week % 2) return;
    if (this.#sprint) await this.#call('update_sprint', { id: this.#sprint.id, status: 'completed' });
    const dates = { startDate: this.#day(), endDate: this.#day(13) };
    this.#sprint = await this.#call('create_sprint', { name: `Sprint ${this.week / 2 + 1}`, ...dates });
    const taskIds = tasks.slice(0, 150).map(({ id }) => id);
    await this.#call('add_task_to_sprint', { sprintId: this.#sprint.id, taskIds });
    await this.#call('update_sprint', { id: this.#sprint.id, status: 'active' });
  }

  async #work() {
    const entry = (n) => ({
      taskId: this.#pick(n % 10 ? this.#recentTasks : this.#standingTasks).id,
      description: this.#words(0, 5),
      minutes: 15 + this.#next(105),
      billable: n % 8 !== 7,
      ...(n % 2 ? { date: this.#day(n % 5) } : { startedAt: `${this.#day(n % 5)}T${10 + 2 * Math.floor(n / 5)}:00` }),
    });
    const sheets = this.#members.map((member) => [member, times(ENTRIES_A_MEMBER, entry)]);
    const made = await Promise.all(sheets.map(([member, all]) => this.#calls('create_time_entry', all, member)));
    for (const { projectId, minutes } of made.flat().filter(({ billable }) => billable)) {
      this.#billableMinutes[projectId] = (this.#billableMinutes[projectId] ?? 0) + minutes;
    }
    await this.#many('create_expense', 25, () => {
      const amount = { netCents: 500 + this.#next(50_000), date: this.#day(this.#next(5)) };
      return { projectId: this.#pick(this.#projects).id, description: this.#words(3), ...amount };
    });
  }

  async #sell() {
    const stages = this.#isRecent(10) ? ['new', 'contacted', 'qualified', 'proposal', 'won'] : ['won', 'lost', 'lost'];
    const leads = await this.#many('create_crm_lead', 15, (n) => ({
      company: `${this.#words(2)} AG`,
      email: `lead${this.week}.${n}@example.com`,
      stage: this.#pick(stages),
      valueCents: 100_000 * (1 + this.#next(90)),
      ownerId: 1 + this.#next(5),
      nextFollowUpAt: this.#day(this.#next(30)),
    }));
    this.#leads = [...this.#leads.slice(-45), ...leads];
    const toLead = () => ({ leadId: this.#pick(this.#leads).id });
    await this.#many('create_crm_activity', 45, () => ({ ...toLead(), text: this.#words(5, 30) }));
    await this.#many('create_crm_email_draft', 5, () => ({ ...toLead(), subject: 'Angebot', body: this.#words(60) }));
    await this.#many('create_network_contact', 5, () => {
      return { name: this.#words(2), lastContactAt: this.#day(), followUpDays: 30 };
    });
  }

  async #write() {
    const text = (least, most) => ({ title: this.#words(2, 5), body: this.#words(least, most) });
    const onProject = () => ({ projectId: this.#pick(this.#projects).id });
    await this.#many('create_kb_item', ARTICLES_A_WEEK, () => ({ ...text(50, 350), category: this.#pick(CATEGORIES) }));
    await this.#many('create_note', 10, () => ({ ...text(10, 60), ...onProject() }));
    await this.#many('create_meeting_note', 8, () => ({ ...text(40, 120), ...onProject(), date: this.#day(1) }));
    await this.#many('record_kpi_value', KPIS, (n) => ({ kpiId: n + 1, value: this.#next(200), date: this.#day() }));
    await this.#many('create_goal', 3, () => ({ title: this.#words(4), targetValue: 100, currentValue: 40 }));
    for (const member of this.#members.slice(0, 5)) {
      await this.#call('save_weekly_review', { week: isoWeek(this.#day(6)), wins: this.#words(20) }, member);
    }
    for (let n = 0; n < 5; n++) {
      const amounts = { netCents: 10_000, vatCents: 1900, date: this.#day(n), paidAt: this.#day(n) };
      await this.#upload('upload_receipt', { fileName: 'receipt.pdf', vendor: this.#words(2), ...amounts });
      await this.#upload('upload_file', { name: `${this.#words(2)}.pdf`, folderId: 1 + (n % 2) });
    }
  }

  async #bill() {
    const drafts = [];
    const issueDate = this.#day(6);
    const approve = (projectId) => this.#action('approve_time_entries', { projectId });
    for (const { id, byTheHour, lastWeek } of this.#projects) {
      const isDue = byTheHour && (this.week % 4 === id % 4 || this.week === lastWeek);
      if (isDue && (await approve(id)).changed > 5) drafts.push({ fromProject: { projectId: id }, issueDate });
    }
    const month = this.#day(-1).slice(0, 7);
    for (let id = 1; this.week > 0 && month !== issueDate.slice(0, 7) && id <= RETAINERS; id++) {
      await approve(id);
      drafts.push({ retainerId: id, periodStart: `${month}-01`, issueDate });
    }
    const ids = (await this.#calls('create_invoice', drafts)).map(({ id }) => ({ id }));
    await this.#calls('finalize_invoice', ids);
    for (const { id } of this.#isRecent(10) ? [] : ids) {
      await this.#action('record_payment', { invoiceId: id, date: this.#day(20) });
    }
  }

  async #planAhead() {
    const dates = { startDate: addDays(this.today, 1), endDate: addDays(this.today, 14) };
    await this.#call('create_sprint', { name: 'Next sprint', ...dates });
    const item = () => ({ taskId: this.#pick(this.#recentTasks).id, date: this.today, minutes: 30 });
    await this.#many('set_week_plan', MEMBERS, (n) => ({ memberId: n + 1, items: times(12, item) }));
  }
}

export function isoWeek(day) {
  const thursday = addDays(day, 3 - ((new Date(day).getUTCDay() + 6) % 7));
  const year = thursday.slice(0, 4);
  const week = 1 + Math.floor((Date.parse(thursday) - Date.parse(year)) / DAY_MS / 7);
  return `${year}-W${String(week).padStart(2, '0')}`;
}

/**
 * Each week brings 250 tasks, 1,000 time entries and 25 articles, and the last one ends `today`. Returns each project's
 * billable minutes.
 */
export const enterHistory = (base, credentials, today, weeks) => new Agency(base, credentials, today, weeks).live();
