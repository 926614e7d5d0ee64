#include <algorithm>
#include <map>

#include "shared/store/table.hpp"
#include "shared/text/csv_writer.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/ledger/query.hpp"
#include "worker/packs/banking/tools/tools.hpp"

namespace portico::banking {
namespace {

constexpr std::string_view columns[]{"Id",
                                     "Account",
                                     "Account IBAN",
                                     "Booking date",
                                     "Value date",
                                     "Amount",
                                     "Currency",
                                     "Counterpart name",
                                     "Counterpart IBAN",
                                     "Counterpart BIC",
                                     "Purpose",
                                     "Type",
                                     "Category",
                                     "Parent category",
                                     "End-to-end reference",
                                     "Customer reference",
                                     "Mandate reference",
                                     "Creditor id",
                                     "Original amount",
                                     "Original currency"};

void write_row(CsvWriter& out, Store& store, const TransactionQuery& query, Place place) {
  const auto transaction = query.ledger().at(place);
  const auto& [keys, party, details] = std::tie(transaction.keys, transaction.party, transaction.details);
  const Account& account = query.account_of(keys);
  const auto category = keys.category == 0 ? nullptr : Table<Category>(store).cached(keys.category);

  out.number({keys.id(), 0}).text(account.name).text(account.iban);
  out.date(date_of(keys.booking_day)).date(date_of(keys.value_day));
  out.number(query.amount_of(keys)).text(account.currency);
  out.text(party.name).text(party.iban).text(party.bic).text(details.purpose).text(party.type);
  out.text(category ? std::string_view(category->name) : "");
  out.text(category_name(store, category ? category->parent_id.value_or(0) : 0).value_or(""));
  out.text(details.end_to_end_reference).text(details.customer_reference);
  out.text(party.mandate_reference).text(party.creditor_id);
  if (const auto& original = details.original) {
    out.number({original->minor, original->currency.decimals()}).text(original->currency.code());
  } else {
    out.text("").text("");
  }
  out.end_row();
}

struct ExportPage {
  std::string csv;
  std::int64_t rows = 0;
  std::optional<std::string> next_cursor;

  static constexpr Field fields[]{computed<&ExportPage::csv>("csv"), computed<&ExportPage::rows>("rows"),
                                  computed<&ExportPage::next_cursor>("nextCursor")};
};

struct ExportTransactions : TransactionFilter {
  using Base = TransactionFilter;
  Locale locale = Locale::de;
  std::optional<Reference> cursor;

  static constexpr std::size_t page_bytes = 512UZ * 1024;
  static constexpr About about{.name = "export_transactions",
                               .summary =
                                   "Export transactions as CSV for a spreadsheet, in the order of their ids. Join the "
                                   "csv of all pages, and save it as UTF-8.",
                               .scope = "transactions:read",
                               .effect = Effect::read};
  static constexpr Field fields[]{
      field<&ExportTransactions::locale>(
          "locale", "The spreadsheet's language: de for semicolons and decimal commas, en for commas and points."),
      field<&ExportTransactions::cursor>("cursor", "The nextCursor of the page before.")};

  Result<ExportPage> run(Call& call) const {
    const auto first_id = cursor ? parse_integer(cursor->text) : first_transaction_id;
    if (first_id < first_transaction_id) {
      return fail(Code::invalid, "cursor: pass the nextCursor of the page before, or none");
    }
    const auto query = TRY(TransactionQuery::open_with_parts(call, *this));
    CsvWriter out(locale);
    if (!cursor) out.header(columns);
    ExportPage page;
    const auto write = [&](Place place, const Keys& keys) {
      if (keys.id() < first_id) return true;
      if (out.size() >= page_bytes) {
        page.next_cursor = concat(keys.id());
        return false;
      }
      write_row(out, call.store, query, place);
      ++page.rows;
      return true;
    };
    query.for_each(write, true);
    page.csv = out.take();
    return page;
  }
};

constexpr Tool actions[]{tool<ExportTransactions>()};

}  // namespace

std::span<const Tool> export_actions() { return actions; }

}  // namespace portico::banking
