import { hours, period, words } from '../../core/format.ts';
import { ActionButton } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { Lines, Screen, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { GoogleConnections } from '../services/google.tsx';
import { InWorkspace, type Workspace } from './parts.tsx';

interface Member {
  id: number;
  name: string;
  role: string;
  timeZone?: string;
  weeklyMinutes: number;
  workingHours: { weekdays: string[]; from: string; to: string }[];
  absences: { from: string; to: string }[];
}

const HINTS: Hints = {
  workingHours: {
    add: 'Add a period',
    help: 'Times are written as 09:00. A day can have several periods.',
    hints: { from: { help: '' }, to: { help: '' } },
  },
  absences: {
    add: 'Add an absence',
    hints: { from: { label: 'First day', help: '' }, to: { label: 'Last day', help: '' } },
  },
  timeZone: {},
};

const describeHours = ({ workingHours }: Member) =>
  workingHours.map(({ weekdays, from, to }) => `${weekdays.map(words).join(', ')} ${from}–${to}`).join('; ');

function WorkingHours({ memberId, role, today }: Workspace) {
  const mayEdit = ({ id }: Member) => id === memberId || role === 'manager' || role === 'admin';
  const absencesOf = ({ absences }: Member) => absences.filter(({ to }) => to >= today);
  return (
    <RecordTable<Member>
      list="list_members"
      columns={{
        Member: (row) => <Lines below={words(row.role)}>{row.name}</Lines>,
        Hours: (row) => (
          <Lines below={[describeHours(row), row.timeZone].filter(Boolean).join(' · ')}>
            {hours(row.weeklyMinutes)} a week
          </Lines>
        ),
        Away: (row) =>
          absencesOf(row)
            .map(({ from, to }) => period(from, to))
            .join(', '),
      }}
      actions={(row) =>
        mayEdit(row) && (
          <ActionButton
            wide
            label="Edit"
            title={`Working hours of ${row.name}`}
            action="set_working_hours"
            fixed={{ memberId: row.id }}
            initial={{ ...row }}
            only={Object.keys(HINTS)}
            hints={HINTS}
            submit="Save"
          />
        )
      }
      empty="There are no members."
    />
  );
}

export function Team({ path: [tab] }: { path: string[] }) {
  const tabsOf = (workspace: Workspace) => [
    { path: 'hours', title: 'Working hours', show: () => <WorkingHours {...workspace} /> },
    { path: 'google', title: 'Google', show: () => <GoogleConnections mayDisconnect={workspace.role === 'admin'} /> },
  ];
  return (
    <Screen title="Hours and calendars" about="Sprint capacity, workload and free times follow from these.">
      <InWorkspace>{(workspace) => <Tabs base="team" current={tab} tabs={tabsOf(workspace)} />}</InWorkspace>
    </Screen>
  );
}
