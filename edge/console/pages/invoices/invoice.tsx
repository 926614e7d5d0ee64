// One invoice, with the steps that its state allows.
import { cents, day, moment, number, period, words } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { go, href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { DownloadButton, RunButton } from '../../form/run-button.tsx';
import { AMOUNT } from '../../form/schema.ts';
import { Card, Facts, Notice, Screen } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { projectOf } from '../projects/parts.tsx';
import {
  amountOf,
  HEADER_HINTS,
  linesHint,
  linkTo,
  type ListedInvoice,
  type Party,
  type Payment,
  PAYMENTS,
  statusOf,
  titleOf,
} from './parts.tsx';

interface Line {
  description: string;
  quantity: number;
  unit: string;
  unitPriceCents: number;
  vatRate: number;
  netCents: number;
}

interface Invoice extends ListedInvoice {
  version: number;
  projectId?: number;
  seller: Party;
  servicePeriod?: { from: string; to?: string };
  taxMode: string;
  note: string;
  lines: Line[];
  vatBreakdown: { vatRate: number; vatCents: number }[];
  netCents: number;
  correctedCents: number;
  sentAt?: string;
  correctsId?: number;
  correctionIds?: number[];
  reason?: string;
  payments: Payment[];
}

const chargesVat = ({ taxMode }: Invoice) => taxMode === 'standard';

function DraftSteps({ id, version, grossCents, currency }: Invoice) {
  return (
    <>
      <ActionButton
        primary
        label="Issue"
        title="Issue this invoice"
        action="finalize_invoice"
        fixed={{ id, expectedVersion: version }}
        text={`It gets the next number, for ${cents(grossCents, currency)}, and can never be changed or deleted.`}
        onDone={(issued: Invoice) => toast(`Issued as ${titleOf(issued)}`)}
      />
      <DownloadButton label="Download to print" action="download_invoice" id={id} />
      <ActionButton
        label="Discard"
        title="Discard this draft"
        action="update_invoice"
        fixed={{ id, status: 'discarded' }}
        only={[]}
        text="This cannot be taken back. The time and expenses in it can be billed again."
      />
    </>
  );
}

function IssuedSteps(invoice: Invoice) {
  const { id, sentAt, correctsId, status } = invoice;
  return (
    <>
      <DownloadButton label="Download to print" action="download_invoice" id={id} />
      <DownloadButton label="Download .eml" action="download_invoice_mail" id={id} />
      <RunButton
        label={sentAt ? 'Mark as not sent' : 'Mark as sent'}
        action="mark_invoice_sent"
        args={{ id, sent: !sentAt }}
      />
      {!correctsId && status !== 'cancelled' && (
        <ActionButton
          wide
          label="Correct"
          title="Correct this invoice"
          action="create_invoice_correction"
          fixed={{ invoiceId: id }}
          hints={{
            lines: { ...linesHint(chargesVat(invoice)), help: 'What comes off, net. Without lines, all of it does.' },
          }}
          submit="Draft the correction"
          onDone={(draft: Invoice) => go('invoices', draft.id)}
        />
      )}
    </>
  );
}

function addressOf({ name, address, country, vatId, email }: Party) {
  const text = [name, address, country, vatId, email].filter(Boolean).join('\n');
  return text ? <span class="prose">{text}</span> : 'Not given yet';
}

function Details(invoice: Invoice) {
  const { servicePeriod, correctsId, correctionIds = [], note } = invoice;
  const edit = invoice.status === 'draft' && (
    <ActionButton
      wide
      label="Edit details"
      action="update_invoice"
      record={invoice}
      only={Object.keys(HEADER_HINTS)}
      hints={HEADER_HINTS}
    />
  );
  const corrections = correctionIds.map((id, index) => <p key={id}>{linkTo(id, `Correction ${index + 1}`)}</p>);
  return (
    <Card title="Details" tools={edit}>
      <div class="columns">
        <Facts facts={{ Buyer: addressOf(invoice.buyer), Seller: addressOf(invoice.seller) }} />
        <Facts
          facts={{
            Status: statusOf(invoice),
            Project: projectOf(invoice),
            Service: servicePeriod ? period(servicePeriod.from, servicePeriod.to) : 'Not given yet',
            Issued: day(invoice.issueDate),
            Due: day(invoice.dueDate),
            Sent: moment(invoice.sentAt),
            Tax: words(invoice.taxMode),
            Corrects: correctsId && linkTo(correctsId, 'The original'),
            Reason: invoice.reason,
            Corrections: corrections.length > 0 && corrections,
            Note: note && <span class="prose">{note}</span>,
          }}
        />
      </div>
    </Card>
  );
}

function Items(invoice: Invoice) {
  const amount = (value: number) => amountOf(value, invoice.currency);
  const edit = invoice.status === 'draft' && (
    <ActionButton
      wide
      label="Edit lines"
      action="set_invoice_lines"
      record={invoice}
      hints={{ lines: linesHint(chargesVat(invoice)) }}
    />
  );
  const shares = chargesVat(invoice) ? invoice.vatBreakdown : [];
  return (
    <Card title="Lines" tools={edit}>
      <Table
        rows={invoice.lines}
        columns={{
          Description: (row) => <span class="prose">{row.description}</span>,
          Quantity: (row) => <span class="unbroken">{`${number(row.quantity)} ${row.unit}`}</span>,
          'Unit price': (row) => amount(row.unitPriceCents),
          VAT: (row) => `${row.vatRate}%`,
          Net: (row) => amount(row.netCents),
        }}
        numeric={['Quantity', 'Unit price', 'VAT', 'Net']}
        empty="It has no lines."
      />
      <div class="sums">
        <Facts
          facts={{
            Net: amount(invoice.netCents),
            ...Object.fromEntries(shares.map((share) => [`VAT at ${share.vatRate}%`, amount(share.vatCents)])),
            Total: <strong>{amount(invoice.grossCents)}</strong>,
            Corrected: invoice.correctedCents !== 0 && amount(-invoice.correctedCents),
          }}
        />
      </div>
    </Card>
  );
}

function Payments({ id, payments, openCents, currency }: Invoice) {
  const record = (
    <ActionButton
      primary={openCents !== 0}
      label="Record payment"
      action="record_payment"
      fixed={{ invoiceId: id }}
      only={['kind', 'amountCents', 'date', 'note']}
      hints={{
        amountCents: { ...AMOUNT, help: 'Without a sign. Empty takes all that is open, owed or paid.' },
        date: { help: 'Today, unless given.' },
      }}
    />
  );
  const balance = `${cents(Math.abs(openCents), currency)} is ${openCents < 0 ? 'owed to the buyer' : 'open'}.`;
  return (
    <Card title="Payments" about={openCents === 0 ? 'Nothing is open.' : balance} tools={record}>
      <Table rows={payments} {...PAYMENTS} empty="No payments yet." />
    </Card>
  );
}

export function InvoicePage({ id }: { id: number }) {
  const render = (invoice: Invoice) => {
    const isDraft = invoice.status === 'draft';
    const steps = invoice.number ? <IssuedSteps {...invoice} /> : isDraft && <DraftSteps {...invoice} />;
    return (
      <Screen title={titleOf(invoice)} parent={['invoices', 'Invoices']} tools={steps}>
        {isDraft && !invoice.seller.name && (
          <Notice tone="warn">
            The seller’s details are missing.{' '}
            {can('set_up_organization') && <a href={href('profile')}>Open the organisation profile</a>}
          </Notice>
        )}
        <Details {...invoice} />
        <Items {...invoice} />
        {invoice.number && !invoice.correctsId && <Payments {...invoice} />}
      </Screen>
    );
  };
  return <Loaded query={useAction<Invoice>('get_invoice', { id })}>{render}</Loaded>;
}
