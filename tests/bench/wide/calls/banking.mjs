// The arguments that a schema does not yield: values, or a function of the tour that returns them.
import { dayFromNow } from '../../../e2e/support/booking.mjs';
import { camt } from '../../../e2e/support/camt.mjs';
import { csv, ofx, zip } from '../../../e2e/support/exports.mjs';
import { transaction } from '../../../e2e/support/kontoflux.mjs';
import { ACCOUNTS, ibanOf, transactions } from '../../../e2e/support/transactions.mjs';
import { mt940, times } from '../data.mjs';

const FIRST_TRANSACTION = 5_000_000_001;
const FORMATS = { CAMT: camt, CSV: csv, OFX: ofx, MT940: (rows) => mt940(rows, ibanOf(ACCOUNTS[0])) };
FORMATS.zip = (rows) => zip([camt(rows)]);

/** 1,000 transactions of yesterday that the ledger does not have. */
export const statement = (tour, write = camt) => {
  const rows = transactions(1000, 1000 * tour.seed + tour.serial());
  const fresh = (row) => ({ ...row, id: tour.serial(), account_id: ACCOUNTS[0], booking_date: dayFromNow(-1) });
  return { upload: write(rows.map(fresh)) };
};

const invoices = (count) => (tour) => ({
  invoices: [...new Map(tour.facts.receipts.map((row) => [row.reference, row])).values()].slice(-count).map((row) => {
    const date = new Date(Date.parse(row.booking_date) - 14 * 86_400_000).toISOString().slice(0, 10);
    return { number: row.reference, gross: row.amount_cents / 100, date, customer: row.counterparty };
  }),
});

const someTransactions = (tour) => ({ transactionIds: times(20, () => FIRST_TRANSACTION + tour.next(5000)) });

function connection({ outside: { kontoflux } }) {
  kontoflux.transactions = times(500, transaction);
  return kontoflux.settings;
}

/** No arguments, after another call. */
export const after =
  (name, args = {}) =>
  async (tour) => {
    await tour.fresh(name);
    return args;
  };

export const banking = {
  'get_transactions (largest)': { sortBy: 'amount' },
  'get_transactions (of a counterpart)': (tour) => ({ counterpartIban: tour.facts.receipts[0].iban }),
  search_transactions: (tour) => ({ query: tour.facts.receipts[0].counterparty }),
  'search_transactions (match)': (tour) => ({ query: `${tour.facts.receipts[0].reference}7`, mode: 'match' }),
  match_invoices: invoices(10),
  'match_invoices (200)': invoices(200),
  'match_invoices (one a year old)': (tour) => ({
    invoices: [...invoices(10)(tour).invoices, { number: 'RE-0000-000001', gross: 100, date: dayFromNow(-365) }],
  }),
  'summarize_transactions (by counterpart)': { groupBy: 'counterpart' },
  'summarize_transactions (a month)': { startDate: dayFromNow(-30) },
  import_statement: statement,
  ...Object.fromEntries(
    Object.entries(FORMATS)
      .slice(1)
      .map(([format, write]) => [`import_statement (${format})`, (tour) => statement(tour, write)]),
  ),
  preview_statement: statement,
  undo_import: async (tour) => {
    await tour.fresh('import_statement');
    return { importId: (await tour.fresh('list_imports')).items[0].id };
  },
  update_account: { id: 1 },
  create_csv_mapping: { amount: 'Sum' },
  set_transaction_category: async (tour) => ({
    ...someTransactions(tour),
    category: String((await tour.once('create_category')).id),
  }),
  reset_transaction_category: someTransactions,
  create_category_rule: { purposeWords: ['Leasingrate'] },
  update_category_rule: (tour) => ({ priority: tour.serial() % 100 }),
  apply_category_rules: after('create_category_rule'),
  connect_kontoflux: connection,
  check_kontoflux_key: after('connect_kontoflux'),
  disconnect_kontoflux: after('connect_kontoflux'),
  sync_kontoflux: after('connect_kontoflux'),
  remove_kontoflux_deletions: after('jobs (Kontoflux sync)'),
};
