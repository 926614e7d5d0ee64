import { counted, moment, number, period, words } from '../../core/format.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { accounts, NameOf } from '../../form/sources.ts';
import { Lines, Screen, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { toast } from '../../ui/toast.tsx';
import { StatementUpload } from './upload.tsx';

interface PastImport {
  id: number;
  createdAt: string;
  source: string;
  added: number;
  duplicates: number;
  firstBookingDate?: string;
  lastBookingDate?: string;
  accounts: { id: number }[];
}

interface Mapping {
  id: number;
  name: string;
  bookingDate: string;
  amount: string;
  debit: string;
  credit: string;
}

function History() {
  return (
    <RecordTable<PastImport>
      title="Past imports"
      list="list_imports"
      columns={{
        Imported: (row) => <Lines below={words(row.source)}>{moment(row.createdAt)}</Lines>,
        Accounts: (row) => <NameOf source={accounts} id={row.accounts.map(({ id }) => id)} />,
        Booked: (row) => period(row.firstBookingDate, row.lastBookingDate),
        New: (row) => number(row.added),
        'Already there': (row) => number(row.duplicates),
      }}
      numeric={['New', 'Already there']}
      empty="Nothing has been imported yet."
      actions={({ id }) => (
        <ActionButton
          label="Undo"
          title="Undo this import"
          action="undo_import"
          fixed={{ importId: id }}
          text="Its transactions, and accounts that only it brought, are deleted. What another import also contained stays."
          onDone={({ removed }: { removed: number }) => toast(`Removed ${counted(removed, 'transaction')}`)}
        />
      )}
    />
  );
}

function Mappings() {
  return (
    <RecordTable<Mapping>
      title="Column mappings"
      about="How to read CSV files whose columns Portico does not know."
      noun="mapping"
      list="list_csv_mappings"
      columns={{
        Name: (row) => row.name,
        'Date column': (row) => row.bookingDate,
        'Amount column': (row) => row.amount || `${row.debit}, ${row.credit}`,
      }}
      empty="None yet. You are asked for one when a file needs it."
      create={{ action: 'create_csv_mapping' }}
      edit={{ action: 'update_csv_mapping' }}
      remove={{ action: 'delete_csv_mapping', text: () => 'Transactions that were read with it stay.' }}
    />
  );
}

export function Import({ path: [tab] }: { path: string[] }) {
  const statements = () => (
    <>
      <StatementUpload />
      <History />
    </>
  );
  const tabs = [
    { path: 'statements', title: 'Statements', show: statements },
    { path: 'mappings', title: 'Column mappings', show: () => <Mappings /> },
  ];
  return (
    <Screen title="Import" about="A file lands whole or not at all, and adds nothing that is already there.">
      <Tabs base="import" current={tab} tabs={tabs} />
    </Screen>
  );
}
