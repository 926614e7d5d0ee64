#include "worker/packs/banking/import/import.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/import/intake.hpp"
#include "worker/packs/banking/import/staging.hpp"

namespace portico::banking {
namespace {

class Import {
 public:
  Import(Store& store, std::string_view fallback_account)
      : store_(store), accounts_(store, fallback_account), staging_(store.host(), accounts_, warnings_) {}

  // Works out what the file brings. It writes only accounts, and only to the store's transaction.
  Result<ImportSummary> examine(const StatementSource& source) {
    TRY(source(staging_));
    if (const auto clash = staging_.pair(store_)) return refuse(*clash);
    for (const Candidate& candidate : staging_.candidates()) {
      accounts_.note_entry(candidate.account, date_of(candidate.day), candidate.pairing == Pairing::none);
      if (candidate.pairing == Pairing::none) {
        TRY(note_new(candidate));
      } else {
        note_duplicate(candidate);
      }
    }
    TRY(accounts_.save(record_));

    summary_.skipped = record_.skipped = staging_.pending();
    if (summary_.skipped > 0)
      warnings_.add("not booked yet, and left for a later statement: ", summary_.skipped, " of the entries");
    summary_.warnings = warnings_.take();
    return std::move(summary_);
  }

  // Returns the import's id.
  Result<Id> write() {
    TRY(Table<ImportRecord>(store_).save(record_));
    Intake intake(store_, record_);
    intake.revise(staging_.candidates(), [this](std::uint32_t position) { return staging_.load_revision(position); });
    for (const Candidate& candidate : staging_.candidates()) {
      if (candidate.pairing == Pairing::none) {
        intake.add(staging_.load(candidate.position));
      } else if (candidate.sibling()) {
        ++record_.duplicates;
      } else {
        intake.hold(candidate);
        if (const Batch* batch = staging_.batch_at(candidate.position); batch && batch->has_stored_parts())
          for (const Place part : batch->parts) intake.hold_at(part, candidate);
      }
    }
    staging_.periods().save(store_, record_.id);
    TRY(intake.finish());
    return record_.id;
  }

  [[nodiscard]] std::vector<PreviewedAccount> preview_accounts() const {
    std::vector<PreviewedAccount> accounts;
    for (const ImportedAccount& told : record_.accounts) {
      const Account& account = accounts_[told.id];
      accounts.push_back({accounts_.is_new(told.id) ? std::nullopt : std::optional(told.id), account.name, account.iban,
                          account.currency, account.balance, account.balance_date});
    }
    return accounts;
  }

  [[nodiscard]] std::vector<PreviewedRow> preview_rows() {
    std::vector<PreviewedRow> rows;
    Categoriser categoriser(store_);
    for (const Candidate& candidate : staging_.candidates()) {
      if (rows.size() == ImportPreview::most_rows) break;
      const Account& account = accounts_[candidate.account];
      auto entry = staging_.load(candidate.position);
      const bool duplicate = candidate.pairing != Pairing::none;
      if (!duplicate) categoriser.apply(entry);
      rows.push_back({duplicate, account.name, entry.booking_date, Money{entry.amount, account.decimals()},
                      account.currency, entry.counterpart.name, entry.details.purpose,
                      category_name(store_, entry.category_id)});
    }
    return rows;
  }

 private:
  Result<> note_new(const Candidate& candidate) {
    const Account& account = accounts_[candidate.account];
    auto total = std::ranges::find(summary_.sums, account.currency, &CurrencySum::currency);
    if (total == summary_.sums.end()) total = summary_.sums.insert(total, {account.currency, {0, account.decimals()}});
    if (__builtin_add_overflow(total->sum.minor, candidate.amount, &total->sum.minor) ||
        __builtin_add_overflow(summary_.sum_cents, candidate.amount, &summary_.sum_cents)) {
      return fail(Code::invalid, "the file's amounts are too large to add up");
    }
    ++summary_.added;
    if (candidate.has_lookalike) {
      warnings_.add(describe(candidate), " was added beside ", describe_other(candidate),
                    ", which came in another file; if they are the same money, undo this import");
    }
    return {};
  }

  void note_duplicate(const Candidate& candidate) {
    ++summary_.duplicates;
    if (candidate.pairing == Pairing::certain) return;
    if (candidate.pairing != Pairing::batch) {
      warnings_.add(describe(candidate), " was taken for ", describe_other(candidate),
                    ", which came in another format, by date and amount alone");
    } else if (const Batch* batch = staging_.batch_at(candidate.position); batch && batch->has_stored_parts()) {
      warnings_.add(describe(candidate), " was taken for the total of ", batch->parts.size(),
                    " payments from a CAMT.054, starting with ", describe_other(candidate));
    } else if (batch) {
      warnings_.add(describe(candidate), " was taken for the first of ", batch->parts.size(), " parts of ",
                    describe_other(candidate), ", which has their sum");
    }
  }

  [[nodiscard]] std::unexpected<Error> refuse(const Candidate& entry) {
    return fail(
        Code::conflict, describe(entry), " and ", describe_other(entry),
        " look like a collective booking and one of its payments, but that day's CAMT.054 entries do not add up "
        "to it, and the money would count twice. Import all of the day's notifications in one zip archive, or "
        "only the statement; undo an import that is in the way");
  }

  [[nodiscard]] std::string describe(const Candidate& candidate) const {
    const Account& account = accounts_[candidate.account];
    return concat(account.name, ": ", to_text(Money{candidate.amount, account.decimals()}), ' ', account.currency,
                  " on ", to_text(date_of(candidate.day)));
  }

  [[nodiscard]] std::string describe_other(const Candidate& candidate) {
    if (const auto sibling = candidate.sibling())
      return concat("another entry of the file (", quote(staging_.load(*sibling).details.purpose), ')');
    const auto stored = Ledger(store_).at(candidate.place);
    return concat("transaction ", stored.keys.id(), " (", quote(stored.details.purpose), ')');
  }

  Store& store_;
  ImportRecord record_;
  Warnings warnings_;
  ImportAccounts accounts_;
  Staging staging_;
  ImportSummary summary_;
};

}  // namespace

Result<ImportSummary> import_statements(Store& store, const StatementSource& source,
                                        std::string_view fallback_account) {
  Import import(store, fallback_account);
  auto summary = TRY(import.examine(source));
  summary.import_id = TRY(import.write());
  return summary;
}

Result<ImportPreview> preview_statements(Store& store, const StatementSource& source,
                                         std::string_view fallback_account) {
  Import import(store, fallback_account);
  auto summary = TRY(import.examine(source));
  ImportPreview preview{std::move(summary), import.preview_accounts(), import.preview_rows()};
  store.roll_back();
  return preview;
}

}  // namespace portico::banking
