// What the pages about invoices and payments share.
import { cents, day, words } from '../../core/format.ts';
import { href } from '../../core/router.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { AMOUNT, type Hint, type Hints } from '../../form/schema.ts';
import { Lines, Status } from '../../ui/layout.tsx';
import type { TableProps } from '../../ui/table.tsx';

export interface Party {
  name: string;
  address: string;
  country: string;
  vatId: string;
  email: string;
}

export interface Payment {
  id: number;
  invoiceId: number;
  invoiceNumber: string;
  kind: string;
  date: string;
  amountCents: number;
  currency: string;
  bankTransactionId?: number;
  note: string;
}

export interface ListedInvoice {
  id: number;
  type: 'invoice' | 'correction';
  number?: string;
  status: string;
  buyer: Party;
  issueDate?: string;
  dueDate?: string;
  currency: string;
  grossCents: number;
  openCents: number;
}

const TONES = { paid: 'good', partly_paid: 'warn', overdue: 'bad' } as const;

export const statusOf = ({ status }: ListedInvoice) => <Status value={status} tones={TONES} />;
export const titleOf = ({ number, type }: ListedInvoice) => number ?? `Draft ${type}`;
export const amountOf = (amount: number, currency: string) => <span class="unbroken">{cents(amount, currency)}</span>;

export const linkTo = (id: number, text: string) => (
  <a class="unbroken" href={href('invoices', id)}>
    {text}
  </a>
);

export const HEADER_HINTS = {
  projectId: { none: 'None' },
  buyer: { hints: { address: { input: 'lines' }, email: { label: 'Email address' } } },
  servicePeriod: { help: 'Leave out the end for a single day.' },
  issueDate: { help: 'The day on which it is issued, unless given.' },
  dueDate: { help: 'By the payment term, unless given.' },
  taxMode: { none: 'The organisation’s' },
  language: {
    none: 'By the buyer’s country',
    source: [
      { value: 'de', label: 'German' },
      { value: 'en', label: 'English' },
    ],
  },
  note: { input: 'lines' },
} satisfies Hints;

export const linesHint = (chargesVat = true): Hint => ({
  add: 'Add a line',
  help: 'Prices are net.',
  hints: {
    description: { input: 'lines' },
    unitPriceCents: AMOUNT,
    vatRate: { label: 'VAT in %', when: () => chargesVat },
  },
});

export const PAYMENTS = {
  columns: {
    Date: (row) => <time>{day(row.date)}</time>,
    Kind: (row) => (
      <Lines below={[row.bankTransactionId && 'From the bank', row.note].filter(Boolean).join(' · ')}>
        {words(row.kind)}
      </Lines>
    ),
    Amount: (row) => amountOf(row.amountCents, row.currency),
  },
  numeric: ['Amount'],
  actions: ({ id }) => (
    <ActionButton
      label="Delete"
      title="Delete payment"
      action="delete_payment"
      fixed={{ id }}
      text="This is for a mistake. The invoice is as it was before, and a bank transaction is free again."
    />
  ),
} satisfies Omit<TableProps<Payment>, 'empty'>;
