import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { CSV_FORMAT, saveFile } from '../../ui/files.tsx';
import { Card, Lines, Screen } from '../../ui/layout.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { FILTER_HINTS } from './parts.tsx';

const EXPORTS = [
  { action: 'export_invoices', name: 'Invoices', about: 'Issued invoices and corrections, with each VAT rate.' },
  { action: 'export_payments', name: 'Payments', about: 'Payments, discounts, refunds and returns.' },
  { action: 'export_receipts', name: 'Receipts', about: 'Their details, without their files.' },
  { action: 'export_time_entries', name: 'Time', about: 'The team’s logged time, with its rates.' },
];

export function Exports() {
  return (
    <Screen title="Exports" about="CSV files for your tax adviser or a spreadsheet.">
      <Card>
        <Table
          rows={EXPORTS.filter(({ action }) => can(action))}
          columns={{ File: ({ name, about }) => <Lines below={about}>{name}</Lines> }}
          actions={({ action, name }) => (
            <ActionButton
              label="Download"
              title={`Export ${name.toLowerCase()}`}
              action={action}
              hints={{ ...FILTER_HINTS, locale: CSV_FORMAT }}
              via={saveFile}
              onDone={() => toast('Exported')}
            />
          )}
          empty=""
        />
      </Card>
    </Screen>
  );
}
