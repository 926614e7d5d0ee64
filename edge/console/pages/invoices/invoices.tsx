import { day } from '../../core/format.ts';
import { go } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { Lines, Screen, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { FILTER_HINTS } from '../projects/parts.tsx';
import { InvoicePage } from './invoice.tsx';
import { BankMatches } from './matches.tsx';
import {
  amountOf,
  HEADER_HINTS,
  linesHint,
  linkTo,
  type ListedInvoice,
  type Payment,
  PAYMENTS,
  statusOf,
  titleOf,
} from './parts.tsx';

const open = ({ id }: ListedInvoice) => go('invoices', id);

function NewDraft() {
  return (
    <>
      <ActionButton
        label="Bill approved time"
        action="create_invoice"
        only={['fromProject']}
        hints={{
          fromProject: { label: 'What to bill', required: true, help: 'Approved, unbilled time and expenses.' },
        }}
        submit="Create draft"
        onDone={open}
      />
      <ActionButton
        primary
        wide
        label="New invoice"
        action="create_invoice"
        only={['projectId', 'buyer', 'servicePeriod', 'lines']}
        initial={{ lines: [{}] }}
        hints={{ ...HEADER_HINTS, lines: linesHint() }}
        submit="Create draft"
        onDone={open}
      />
    </>
  );
}

function InvoiceList() {
  return (
    <RecordTable<ListedInvoice>
      list="list_invoices"
      filters={{ only: ['query', 'status', 'projectId', 'from', 'to'], hints: FILTER_HINTS }}
      columns={{
        Invoice: (row) => <Lines below={row.buyer.name}>{linkTo(row.id, titleOf(row))}</Lines>,
        Issued: (row) =>
          row.issueDate && <Lines below={row.dueDate && `due ${day(row.dueDate)}`}>{day(row.issueDate)}</Lines>,
        Status: statusOf,
        Total: (row) => amountOf(row.grossCents, row.currency),
        Open: (row) => row.openCents !== 0 && amountOf(row.openCents, row.currency),
      }}
      numeric={['Total', 'Open']}
      empty="No invoices match."
    />
  );
}

function PaymentList() {
  return (
    <RecordTable<Payment>
      {...PAYMENTS}
      list="list_payments"
      filters={{ only: ['query', 'kind', 'from', 'to'], hints: FILTER_HINTS }}
      columns={{ Invoice: (row) => <Lines>{linkTo(row.invoiceId, row.invoiceNumber)}</Lines>, ...PAYMENTS.columns }}
      empty="No payments match. Record one on its invoice, or confirm a bank match."
    />
  );
}

export function Invoices({ path: [part] }: { path: string[] }) {
  if (Number(part)) return <InvoicePage key={part} id={Number(part)} />;
  const tabs = [
    { path: 'all', title: 'Invoices', show: () => <InvoiceList /> },
    { path: 'payments', title: 'Payments', show: () => <PaymentList /> },
    ...(can('get_transactions') ? [{ path: 'matches', title: 'Bank matches', show: () => <BankMatches /> }] : []),
  ];
  return (
    <Screen title="Invoices" tools={<NewDraft />}>
      <Tabs base="invoices" current={part} tabs={tabs} />
    </Screen>
  );
}
