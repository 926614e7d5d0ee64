// Bank transactions that seem to pay open invoices, for a person to confirm.
import { useState } from 'preact/hooks';
import { post, readAll, type Values } from '../../core/api.ts';
import { day, words } from '../../core/format.ts';
import { useQuery } from '../../core/query.ts';
import { schemaOf } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { SchemaForm } from '../../form/schema-form.tsx';
import { AMOUNT } from '../../form/schema.ts';
import { Badge, Card, Lines } from '../../ui/layout.tsx';
import { Warnings } from '../../ui/outcome.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { amountOf, linkTo, type ListedInvoice, titleOf } from './parts.tsx';

interface Proposal {
  bankTransactionId: number;
  date: string;
  amountCents: number;
  counterpart: string;
  purpose: string;
  evidence?: string;
}

interface Suggestion {
  invoiceId: number;
  match: string;
  doubt?: string;
  payments: Proposal[];
  candidates: Proposal[];
}

type Match = Proposal & Pick<Suggestion, 'match' | 'doubt'> & { invoice: ListedInvoice };

const DOUBTS: Record<string, string> = {
  other_number: 'It may be for another invoice',
  other_payer: 'Someone else paid under this number',
  equal_amounts: 'Several invoices have this amount',
  no_reference: 'Only the name or the amount agrees',
  unknown_split: 'It names several invoices, and does not add up',
  maybe_returned: 'It may have been returned',
};

async function readMatches(filters: Values) {
  const [{ items, warnings }, unpaid] = await Promise.all([
    post<{ items: Suggestion[]; warnings?: string[] }>('suggest_payments', filters),
    readAll<ListedInvoice>('list_invoices', { unpaid: true, to: filters.to, limit: 200 }),
  ]);
  const matches = items.flatMap(({ invoiceId, match, doubt, payments, candidates }): Match[] => {
    const invoice = unpaid.find(({ id }) => id === invoiceId);
    if (!invoice) return [];
    return [
      ...payments.map((payment) => ({ ...payment, invoice, match, doubt })),
      ...candidates.map((candidate) => ({ ...candidate, invoice, match: 'unclear' })),
    ];
  });
  return { matches, warnings };
}

function verdictOf({ match, doubt, evidence }: Match) {
  const why = doubt ? (DOUBTS[doubt] ?? words(doubt)) : evidence && `Evidence: ${words(evidence)}`;
  const isSure = match === 'paid' || match === 'collective';
  return (
    <Lines below={why}>
      <Badge tone={isSure ? 'good' : 'warn'}>{match === 'paid' ? 'In full' : words(match)}</Badge>
    </Lines>
  );
}

function Confirm({ invoice, bankTransactionId, amountCents, counterpart, date }: Match) {
  return (
    <ActionButton
      label="Confirm"
      title={`Record a payment on ${titleOf(invoice)}`}
      action="record_payment"
      text={`From ${counterpart || 'an unnamed payer'}, booked on ${day(date) ?? ''}.`}
      fixed={{ invoiceId: invoice.id, bankTransactionId }}
      only={['amountCents', 'note']}
      initial={{ amountCents }}
      hints={{
        amountCents: { ...AMOUNT, required: true, help: 'The part of the transaction that is for this invoice.' },
      }}
      onDone={() => toast(`Recorded on ${titleOf(invoice)}`)}
    />
  );
}

export function BankMatches() {
  const [filters, setFilters] = useState<Values>({});
  const render = ({ matches, warnings }: Awaited<ReturnType<typeof readMatches>>) => (
    <>
      <Warnings warnings={warnings} />
      <Table
        rows={matches}
        columns={{
          Invoice: ({ invoice }) => <Lines below={invoice.buyer.name}>{linkTo(invoice.id, titleOf(invoice))}</Lines>,
          Transaction: (row) => <Lines below={`${day(row.date) ?? ''} · ${row.purpose}`}>{row.counterpart}</Lines>,
          Match: verdictOf,
          Open: ({ invoice }) => amountOf(invoice.openCents, invoice.currency),
          Paid: (row) => amountOf(row.amountCents, row.invoice.currency),
        }}
        numeric={['Open', 'Paid']}
        actions={(row) => <Confirm {...row} />}
        empty="No imported transaction seems to pay an open invoice."
      />
    </>
  );
  return (
    <Card title="Suggested payments" about="Nothing is recorded until you confirm it.">
      <SchemaForm
        inline
        schema={schemaOf('suggest_payments')}
        hints={{ accountId: { none: 'All' }, to: { label: 'Issued until' } }}
        submit="Filter"
        onSubmit={setFilters}
      />
      <Loaded query={useQuery(() => readMatches(filters), filters)}>{render}</Loaded>
    </Card>
  );
}
