import type { Values } from '../../core/api.ts';
import { cents, day } from '../../core/format.ts';
import { run } from '../../core/session.ts';
import { ActionButton, openAction } from '../../form/action-form.tsx';
import { DownloadButton } from '../../form/run-button.tsx';
import { AMOUNT, type Hints } from '../../form/schema.ts';
import { FileDrop } from '../../ui/files.tsx';
import { Lines, Screen } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { FILTER_HINTS } from '../projects/parts.tsx';
import { amountOf } from './parts.tsx';

interface Receipt {
  id: number;
  direction: string;
  vendor: string;
  date: string;
  vatCents: number;
  grossCents: number;
  currency: string;
  category: string;
  paidAt?: string;
}

const DIRECTIONS = [
  { value: 'incoming', label: 'A supplier’s bill' },
  { value: 'outgoing', label: 'Other income' },
];

const HINTS: Hints = {
  direction: { label: 'Kind', source: DIRECTIONS, help: '' },
  vendor: {},
  date: {},
  grossCents: { ...AMOUNT, required: true },
  vatCents: AMOUNT,
  category: {},
  projectId: { none: 'None', help: '' },
  paidAt: { label: 'Paid on', help: '' },
};
const FORM = { only: Object.keys(HINTS), hints: HINTS };

function describe(file: File): void {
  openAction({
    label: 'Add receipt',
    text: file.name,
    action: 'upload_receipt',
    fixed: { fileName: file.name },
    via: (action, query) => run(action, file, { query }),
    ...FORM,
  });
}

/** The server works out the amount that it is not given, which must be the net and never the gross. */
function Edit(receipt: Receipt) {
  const prepare = (args: Values) => ({ grossCents: receipt.grossCents, ...args });
  return (
    <ActionButton
      label="Edit"
      title="Edit receipt"
      action="update_receipt"
      record={receipt}
      prepare={prepare}
      {...FORM}
    />
  );
}

export function Receipts() {
  return (
    <Screen title="Receipts" about="Suppliers’ bills, and income that was billed elsewhere.">
      <FileDrop
        label="Drop a receipt here, or choose a file"
        about="Up to 10 MB. You enter its amounts next."
        onFile={describe}
      />
      <RecordTable<Receipt>
        noun="receipt"
        list="list_receipts"
        filters={{
          only: ['query', 'direction', 'from', 'to'],
          hints: { ...FILTER_HINTS, direction: { label: 'Kind', source: DIRECTIONS, none: 'Both' } },
        }}
        columns={{
          Date: (row) => (
            <Lines below={row.paidAt ? `paid ${day(row.paidAt) ?? ''}` : 'not paid'}>
              <time>{day(row.date)}</time>
            </Lines>
          ),
          Vendor: (row) => (
            <Lines below={[row.direction === 'outgoing' && 'Other income', row.category].filter(Boolean).join(' · ')}>
              {row.vendor || 'Unnamed'}
            </Lines>
          ),
          Gross: (row) => (
            <Lines below={`VAT ${cents(row.vatCents, row.currency)}`}>{amountOf(row.grossCents, row.currency)}</Lines>
          ),
        }}
        numeric={['Gross']}
        actions={(row) => (
          <>
            <DownloadButton action="download_receipt" id={row.id} />
            <Edit {...row} />
          </>
        )}
        remove={{ action: 'delete_receipt', text: () => 'It leaves the lists and figures. Its file is kept.' }}
        empty="No receipts match."
      />
    </Screen>
  );
}
