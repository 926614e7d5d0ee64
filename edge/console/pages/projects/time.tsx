import { counted, day, hours } from '../../core/format.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { RunButton } from '../../form/run-button.tsx';
import { members, NameOf } from '../../form/sources.ts';
import { Lines, Screen, Status } from '../../ui/layout.tsx';
import { showOutcome } from '../../ui/outcome.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { toast } from '../../ui/toast.tsx';
import { FILTER_HINTS } from './parts.tsx';

interface Entry {
  id: number;
  memberId: number;
  date: string;
  minutes: number;
  billable: boolean;
  status: string;
  description: string;
  projectName?: string;
  taskTitle?: string;
  rejectionReason?: string;
  invoiceId?: number;
}

interface Reviewed {
  changed: number;
  minutes: number;
  remaining: number;
}

const SELECTION = ['memberId', 'projectId', 'from', 'to'];
const TONES = { open: 'warn', approved: 'good', rejected: 'bad' } as const;
const entries = (count: number) => counted(count, 'entry', 'entries');

const report =
  (verb: string) =>
  ({ changed, minutes, remaining }: Reviewed) => {
    const done = `${verb} ${entries(changed)}, ${hours(minutes)}`;
    if (remaining > 0) showOutcome(done, <p>Do it again for the other {entries(remaining)}.</p>);
    else toast(done);
  };

function Review({ id, status, invoiceId }: Entry) {
  const args = { ids: [id] };
  if (status === 'open') {
    return (
      <>
        <RunButton label="Approve" action="approve_time_entries" args={args} onDone={report('Approved')} />
        <ActionButton
          label="Reject"
          action="reject_time_entries"
          fixed={args}
          only={['reason']}
          onDone={report('Rejected')}
        />
      </>
    );
  }
  if (invoiceId) return can('get_invoice') && <a href={href('invoices', invoiceId)}>Invoice</a>;
  return (
    status !== 'running' && (
      <ActionButton
        label="Reopen"
        action="reopen_time_entries"
        fixed={args}
        only={[]}
        text="Its member can change it again. Another approval takes the rates that hold for its day by then."
        onDone={report('Reopened')}
      />
    )
  );
}

function approveShown(rows: Entry[]) {
  const ids = rows.filter(({ status }) => status === 'open').map(({ id }) => id);
  const label = `Approve these ${entries(ids.length)}`;
  return (
    ids.length > 1 && (
      <RunButton label={label} action="approve_time_entries" args={{ ids }} onDone={report('Approved')} />
    )
  );
}

export function TimeApproval() {
  const approveMany = (
    <ActionButton
      primary
      label="Approve a period"
      action="approve_time_entries"
      text="All open entries that fit are approved. Give at least one of these."
      only={SELECTION}
      hints={FILTER_HINTS}
      submit="Approve"
      onDone={report('Approved')}
    />
  );
  return (
    <Screen title="Time approval" about="Only approved time is invoiced." tools={approveMany}>
      <RecordTable<Entry>
        list="list_team_time_entries"
        filters={{ only: ['status', ...SELECTION], hints: FILTER_HINTS, initial: { status: 'open' } }}
        columns={{
          Day: (row) => (
            <Lines below={<NameOf source={members} id={row.memberId} />}>
              <time>{day(row.date)}</time>
            </Lines>
          ),
          Work: (row) => (
            <Lines below={[row.taskTitle, row.description].filter(Boolean).join(' · ')}>
              {row.projectName ?? 'No project'}
            </Lines>
          ),
          Status: (row) => (
            <Lines below={row.rejectionReason}>
              <Status value={row.status} tones={TONES} />
            </Lines>
          ),
          Time: (row) => (
            <Lines below={!row.billable && 'Not billable'}>
              <time>{hours(row.minutes)}</time>
            </Lines>
          ),
        }}
        numeric={['Time']}
        actions={(row) => <Review {...row} />}
        forPage={approveShown}
        empty="No time entries match. Members log their time through their AI client."
      />
    </Screen>
  );
}
