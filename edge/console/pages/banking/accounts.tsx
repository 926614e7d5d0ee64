import { day, money, words } from '../../core/format.ts';
import { Lines, Screen } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { ImportLink } from './parts.tsx';

interface Account {
  id: number;
  name: string;
  iban?: string;
  accountNumber?: string;
  accountType?: string;
  currency: string;
  balance?: number | null;
  balanceDate?: string;
  bank?: { name?: string } | null;
}

export function Accounts() {
  return (
    <Screen title="Accounts" about="Accounts come from the statements that you import, and from Kontoflux.">
      <RecordTable<Account>
        noun="account"
        list="get_accounts"
        columns={{
          Account: (row) => <Lines below={row.iban ?? row.accountNumber}>{row.name}</Lines>,
          Bank: (row) => row.bank?.name,
          Kind: (row) => words(row.accountType ?? ''),
          Balance: ({ balance, currency, balanceDate }) =>
            typeof balance === 'number' ? (
              <Lines below={day(balanceDate)}>{money(balance, currency)}</Lines>
            ) : (
              'Unknown'
            ),
        }}
        numeric={['Balance']}
        empty={
          <>
            No accounts yet. <ImportLink />
          </>
        }
        edit={{ action: 'update_account' }}
      />
    </Screen>
  );
}
