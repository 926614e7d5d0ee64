import { useState } from 'preact/hooks';
import { post, type Values } from '../../core/api.ts';
import { counted, day } from '../../core/format.ts';
import { schemaOf } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { SchemaForm } from '../../form/schema-form.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { CSV_FORMAT, download } from '../../ui/files.tsx';
import { Lines, Screen } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { toast } from '../../ui/toast.tsx';
import { Amount, categories, FILTER_HINTS, ImportLink } from './parts.tsx';

interface Transaction {
  id: number;
  account: { name: string };
  amount: number;
  currency: string;
  bookingDate: string;
  type?: string;
  purpose?: string;
  category?: { id: number; name: string };
  categorySetByHand?: boolean;
  counterpart?: { name?: string };
}

const FILTERS = ['accountId', 'startDate', 'endDate', 'direction'];

async function exportCsv(filters: Values): Promise<void> {
  const pages: { csv: string; rows: number; nextCursor?: string }[] = [];
  do pages.push(await post('export_transactions', { ...filters, cursor: pages.at(-1)?.nextCursor }));
  while (pages.at(-1)?.nextCursor);
  download(
    'transactions.csv',
    pages.map(({ csv }) => csv),
  );
  const rows = pages.reduce((sum, page) => sum + page.rows, 0);
  toast(`Exported ${counted(rows, 'transaction')}`);
}

function askForExport(): void {
  openDialog('Export as CSV', (close) => (
    <SchemaForm
      schema={schemaOf('export_transactions')}
      only={[...FILTERS, 'locale']}
      hints={{ ...FILTER_HINTS, locale: CSV_FORMAT }}
      submit="Download"
      onSubmit={(filters) => exportCsv(filters).then(close)}
      onCancel={close}
    />
  ));
}

function Categorise({ id, category, categorySetByHand }: Transaction) {
  const fixed = { transactionIds: [id] };
  return (
    <>
      {categorySetByHand && (
        <ActionButton
          label="Reset"
          action="reset_transaction_category"
          fixed={fixed}
          text="The rules choose this transaction’s category again."
        />
      )}
      <ActionButton
        label="Categorise"
        action="set_transaction_category"
        fixed={fixed}
        initial={{ category: category?.id }}
        hints={{ category: { source: categories, none: 'None', help: 'Your choice beats every rule.' } }}
        submit="Save"
      />
    </>
  );
}

export function Transactions() {
  const [query, setQuery] = useState('');
  const tools = (
    <>
      <input
        type="search"
        aria-label="Search"
        placeholder="Search"
        onChange={(event) => setQuery(event.currentTarget.value.trim())}
        onInput={(event) => event.currentTarget.value || setQuery('')}
      />
      <button type="button" onClick={askForExport}>
        Export as CSV
      </button>
    </>
  );
  return (
    <Screen title="Transactions" tools={tools}>
      <RecordTable<Transaction>
        list={query ? 'search_transactions' : 'get_transactions'}
        args={query ? { query } : { sortBy: 'bookingDate', order: 'desc' }}
        filters={{ only: FILTERS, hints: FILTER_HINTS }}
        columns={{
          Date: (row) => (
            <Lines below={row.account.name}>
              <time>{day(row.bookingDate)}</time>
            </Lines>
          ),
          Payment: (row) => <Lines below={row.purpose}>{row.counterpart?.name ?? row.type}</Lines>,
          Category: (row) => <Lines below={row.categorySetByHand && 'Set by hand'}>{row.category?.name ?? '–'}</Lines>,
          Amount: (row) => <Amount {...row} />,
        }}
        numeric={['Amount']}
        actions={(row) => <Categorise {...row} />}
        empty={
          <>
            No transactions match. <ImportLink />
          </>
        }
      />
    </Screen>
  );
}
