import { moment, number, words } from '../core/format.ts';
import { useAction } from '../core/query.ts';
import { go } from '../core/router.ts';
import { schemaOf } from '../core/session.ts';
import { SchemaForm } from '../form/schema-form.tsx';
import type { Hints } from '../form/schema.ts';
import { Card, Facts, Lines, Screen, Status, type Tone } from '../ui/layout.tsx';
import { RecordTable } from '../ui/record-table.tsx';
import { Loaded } from '../ui/states.tsx';

interface LogRow {
  id: number;
  createdAt: string;
  door: string;
  actor: string;
  support: string;
  client: string;
  address: string;
  tool: string;
  count: number;
}

export interface AuditEntry extends LogRow {
  outcome: string;
  subject?: string;
  change?: string;
}

interface SecurityEvent extends LogRow {
  reason: string;
  message: string;
}

const TONES: Record<string, Tone> = { ok: 'good', failed: 'bad', waiting: 'warn' };

const FILTER_HINTS: Hints = {
  door: { none: 'All' },
  outcome: { none: 'All' },
  client: { label: 'Key or app' },
  subject: { label: 'Record' },
  actorType: {
    label: 'Source',
    none: 'All',
    source: [
      { value: 'mcp', label: 'MCP' },
      { value: 'console', label: 'Console' },
    ],
  },
};

function Actor({ actor, client, support, address }: LogRow) {
  const details = [client, support && `by ${support}`, address].filter(Boolean).join(' · ');
  return <Lines below={details}>{actor || 'Unknown'}</Lines>;
}

const times = ({ count }: LogRow) => count > 1 && <small> × {number(count)}</small>;

const AUDIT_COLUMNS = {
  Time: (row: AuditEntry) => <time>{moment(row.createdAt)}</time>,
  Actor: (row: AuditEntry) => <Actor {...row} />,
  Door: (row: AuditEntry) => words(row.door),
  Tool: ({ tool, subject, change }: AuditEntry) => (
    <Lines below={subject && [subject, change].filter(Boolean).join(': ')}>
      <code>{tool}</code>
    </Lines>
  ),
  Outcome: (row: AuditEntry) => (
    <span>
      <Status value={row.outcome} tones={TONES} />
      {times(row)}
    </span>
  ),
};

export function AuditRow(row: AuditEntry) {
  return <Facts facts={Object.fromEntries(Object.entries(AUDIT_COLUMNS).map(([title, show]) => [title, show(row)]))} />;
}

export function AuditTrail() {
  return (
    <Screen
      title="Audit trail"
      about="Who called which tool, and how it ended. Arguments and results are never stored."
    >
      <RecordTable<AuditEntry>
        list="list_audit_entries"
        filters={{
          only: ['actorType', 'door', 'outcome', 'actor', 'client', 'tool', 'subject'],
          hints: FILTER_HINTS,
          initial: { actorType: 'mcp' },
        }}
        columns={AUDIT_COLUMNS}
        empty="No calls match."
      />
    </Screen>
  );
}

export function Refusal({ reference }: { reference: string }) {
  const render = (event: SecurityEvent) => (
    <Facts
      facts={{
        Reference: `SEC-${event.id}`,
        Time: moment(event.createdAt),
        Reason: <code>{event.reason}</code>,
        Message: event.message,
        Door: words(event.door),
        Tool: event.tool && <code>{event.tool}</code>,
        Actor: <Actor {...event} />,
        Repeats: event.count > 1 && number(event.count),
      }}
    />
  );
  return <Loaded query={useAction<SecurityEvent>('get_security_event', { reference })}>{render}</Loaded>;
}

/** Takes the reference out of a whole pasted message. */
function lookUp(pasted: unknown): void {
  const [, id] = /SEC-(\d+)/i.exec(String(pasted)) ?? /^\s*(\d+)\s*$/.exec(String(pasted)) ?? [];
  if (!id) throw new Error('reference: must hold a reference such as SEC-17');
  go('security', `SEC-${id}`);
}

export function SecurityLog({ path: [reference] }: { path: string[] }) {
  return (
    <Screen title="Security log" about="Every refusal, with its reason and its door.">
      <Card title="Find a refusal" about="Paste the reference, or the whole message that the client showed.">
        <SchemaForm
          inline
          resets
          schema={schemaOf('get_security_event')}
          initial={{ reference }}
          submit="Find"
          onSubmit={(values) => lookUp(values.reference)}
        />
        {reference && <Refusal reference={reference} />}
      </Card>
      <RecordTable<SecurityEvent>
        list="list_security_events"
        filters={{ only: ['door', 'reason', 'actor', 'client', 'tool'], hints: FILTER_HINTS }}
        columns={{
          Time: (row) => (
            <Lines below={`SEC-${row.id}`}>
              <time>{moment(row.createdAt)}</time>
            </Lines>
          ),
          Actor: (row) => <Actor {...row} />,
          Door: (row) => words(row.door),
          Reason: (row) => (
            <Lines below={row.message}>
              <code>{row.reason}</code>
              {times(row)}
            </Lines>
          ),
        }}
        empty="No refusals match."
      />
    </Screen>
  );
}
