import { post, type Values } from '../../core/api.ts';
import { cents, day, hours, period, words } from '../../core/format.ts';
import { run } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { AMOUNT } from '../../form/schema.ts';
import { members, NameOf } from '../../form/sources.ts';
import { Lines, Screen, Status, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { InWorkspace, projectOf, type Workspace } from './parts.tsx';

interface Rate {
  projectId?: number;
  memberId?: number;
  billCents: number;
  costCents?: number;
  validFrom?: string;
}

interface Standing {
  projectId: number;
  projectName: string;
  state: string;
  unit?: string;
  amount?: number;
  used?: number;
}

interface Retainer {
  projectId: number;
  interval: string;
  startDate: string;
  endDate?: string;
  includedMinutes: number;
  feeCents: number;
}

const TONES = { ok: 'good', warning: 'warn', exceeded: 'bad' } as const;

function Rates({ currency }: Workspace) {
  return (
    <RecordTable<Rate>
      title="Hourly rates"
      about="The most specific one wins. Time without a rate cannot be invoiced."
      noun="rate"
      list="list_hourly_rates"
      columns={{
        Project: (row) => projectOf(row) || 'All',
        Member: ({ memberId }) => (memberId ? <NameOf source={members} id={memberId} /> : 'Everybody'),
        Since: (row) => day(row.validFrom) ?? 'Always',
        Billed: (row) => cents(row.billCents, currency),
        Cost: ({ costCents }) => (costCents === undefined ? '–' : cents(costCents, currency)),
      }}
      numeric={['Billed', 'Cost']}
      empty="No rates yet."
      create={{
        action: 'set_hourly_rate',
        hints: {
          projectId: { none: 'All' },
          memberId: { none: 'Everybody' },
          billCents: { ...AMOUNT, label: 'Billed for an hour' },
          costCents: { ...AMOUNT, label: 'Cost of an hour' },
        },
      }}
      remove={{ action: 'delete_hourly_rate', text: () => 'Approved time keeps the rate that it was approved at.' }}
    />
  );
}

async function deleteBudget(action: string, { projectId }: Values) {
  const { budget } = await post<{ budget?: { id: number } }>('get_project_budget', { projectId });
  return run(action, { id: budget?.id });
}

function Standings({ currency }: Workspace) {
  const inUnit = (unit?: string, value?: number) =>
    value === undefined ? '–' : unit === 'minutes' ? hours(value) : cents(value, currency);
  return (
    <RecordTable<Standing>
      title="Budgets"
      about="Set one through your AI client, or in the tool console."
      list="list_budget_overview"
      columns={{
        Project: (row) => row.projectName,
        State: (row) => <Status value={row.state} tones={TONES} />,
        Used: (row) => inUnit(row.unit, row.used),
        Budget: (row) => inUnit(row.unit, row.amount),
      }}
      numeric={['Used', 'Budget']}
      actions={({ projectId, projectName, amount }) =>
        amount !== undefined && (
          <ActionButton
            label="Delete"
            title="Delete budget"
            action="delete_budget"
            fixed={{ projectId }}
            only={[]}
            via={deleteBudget}
            text={`“${projectName}” has no budget afterwards. Its time and expenses stay.`}
          />
        )
      }
      empty="There are no projects yet."
    />
  );
}

function Retainers({ currency }: Workspace) {
  return (
    <RecordTable<Retainer>
      title="Retainers"
      about="Set, end and bill one through your AI client, or in the tool console."
      noun="retainer"
      list="list_retainers"
      columns={{
        Project: projectOf,
        Runs: (row) => (
          <Lines below={words(row.interval)}>
            {row.endDate ? period(row.startDate, row.endDate) : `From ${period(row.startDate)}`}
          </Lines>
        ),
        Included: (row) => hours(row.includedMinutes),
        Fee: (row) => cents(row.feeCents, currency),
      }}
      numeric={['Included', 'Fee']}
      empty="No retainers yet."
      remove={{
        action: 'delete_retainer',
        text: () => 'This is for a mistake. One that was billed can only be ended.',
      }}
    />
  );
}

export function Budgets({ path: [tab] }: { path: string[] }) {
  const tabsOf = (workspace: Workspace) => [
    { path: 'rates', title: 'Hourly rates', show: () => <Rates {...workspace} /> },
    { path: 'projects', title: 'Budgets', show: () => <Standings {...workspace} /> },
    { path: 'retainers', title: 'Retainers', show: () => <Retainers {...workspace} /> },
  ];
  return (
    <Screen title="Rates and budgets">
      <InWorkspace>{(workspace) => <Tabs base="budgets" current={tab} tabs={tabsOf(workspace)} />}</InWorkspace>
    </Screen>
  );
}
