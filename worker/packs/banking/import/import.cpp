#include "worker/packs/banking/import/import.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>

#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/import/record.hpp"
#include "worker/packs/banking/import/staging.hpp"
#include "worker/packs/banking/ledger/edit.hpp"

namespace portico::banking {
namespace {

// Adds what a stored transaction lacks, as a CAMT.054 does for a batch. Changes nothing that is already known.
bool enrich(Transaction& stored, Transaction told) {
  bool enriched = false;
  const auto fill = [&enriched](auto& known, auto& offered) {
    if (!known.empty() || offered.empty()) return;
    known = std::move(offered);
    enriched = true;
  };
  for (const auto member : {&Counterpart::name, &Counterpart::iban, &Counterpart::bic, &Counterpart::bank_name,
                            &Counterpart::creditor_id, &Counterpart::mandate_reference}) {
    fill(stored.counterpart.*member, told.counterpart.*member);
  }
  for (const auto member :
       {&Details::type, &Details::end_to_end_reference, &Details::customer_reference, &Details::sepa_purpose_code}) {
    fill(stored.details.*member, told.details.*member);
  }
  // A statement often says only "collective credit" where the notification has the payer's words.
  auto& purpose = stored.details.purpose;
  const bool says_more = !FoldedText(purpose).letters().contains(FoldedText(told.details.purpose).letters());
  if (told.format == Format::camt054 && says_more && !purpose.empty()) {
    purpose += ' ' + told.details.purpose;
    enriched = true;
  }
  fill(purpose, told.details.purpose);
  fill(stored.details.parts, told.details.parts);
  return enriched;
}

class Import {
 public:
  Import(Store& store, std::string_view fallback_account)
      : store_(store), accounts_(store, fallback_account), staging_(store.host(), accounts_, warnings_) {}

  Result<ImportSummary> run(const StatementSource& source) {
    // First, so that all that is stored on the way can name it.
    TRY(Table<ImportRecord>(store_).save(record_));
    TRY(source(staging_));
    pair_with_ledger(store_, staging_.candidates());
    enrich_paired();
    for (const Candidate& candidate : staging_.candidates()) {
      accounts_.note_entry(candidate.account, date_of(candidate.day), candidate.pairing == Pairing::none);
      if (candidate.pairing == Pairing::none) {
        TRY(add(candidate));
      } else {
        note_duplicate(candidate);
      }
    }
    if (edit_) edit_->publish();
    TRY(accounts_.save());
    staging_.periods().save(store_, record_.id);

    summary_.skipped = staging_.pending();
    if (summary_.skipped > 0)
      warnings_.add("not booked yet, and left for a later statement: ", summary_.skipped, " of the entries");
    record_.added = summary_.added;
    record_.duplicates = summary_.duplicates;
    record_.skipped = summary_.skipped;
    TRY(Table<ImportRecord>(store_).save(record_));
    summary_.import_id = record_.id;
    summary_.warnings = warnings_.take();
    return std::move(summary_);
  }

 private:
  // A file that brings nothing new leaves the ledger alone.
  LedgerEdit& edit() { return edit_ ? *edit_ : edit_.emplace(store_); }

  void enrich_paired() {
    const Ledger ledger(store_);
    std::map<std::uint32_t, std::vector<std::pair<std::uint32_t, std::uint32_t>>> positions_by_row;
    for (const Candidate& candidate : staging_.candidates()) {
      if (!candidate.crosses_formats || candidate.pairing == Pairing::doubtful) continue;
      auto stored = ledger.at(candidate.place).copy();
      if (!enrich(stored, staging_.load(candidate.position))) continue;
      positions_by_row[candidate.place.segment].emplace_back(candidate.place.row, candidate.position);
    }
    for (auto& [segment, positions] : positions_by_row) {
      std::ranges::sort(positions, std::greater());
      edit().rewrite(segment, [&](std::uint32_t row, Transaction& stored) {
        if (positions.empty() || positions.back().first != row) return true;
        enrich(stored, staging_.load(positions.back().second));
        positions.pop_back();
        return true;
      });
    }
  }

  Result<> add(const Candidate& candidate) {
    const Account& account = accounts_[candidate.account];
    auto total = std::ranges::find(summary_.sums, account.currency, &CurrencySum::currency);
    if (total == summary_.sums.end()) total = summary_.sums.insert(total, {account.currency, {0, account.decimals()}});
    if (__builtin_add_overflow(total->sum.minor, candidate.amount, &total->sum.minor) ||
        __builtin_add_overflow(summary_.sum_cents, candidate.amount, &summary_.sum_cents)) {
      return fail(Code::invalid, "the file's amounts are too large to add up");
    }
    auto transaction = staging_.load(candidate.position);
    transaction.import_time = store_.now();
    record_.last_transaction = edit().append(std::move(transaction));
    if (!record_.first_transaction) record_.first_transaction = record_.last_transaction;
    ++summary_.added;
    return {};
  }

  void note_duplicate(const Candidate& candidate) {
    ++summary_.duplicates;
    if (candidate.pairing == Pairing::certain) return;
    const Account& account = accounts_[candidate.account];
    const auto stored = Ledger(store_).at(candidate.place);
    warnings_.add(account.name, ": ", to_text(Money{candidate.amount, account.decimals()}), ' ', account.currency,
                  " on ", to_text(date_of(candidate.day)), " was taken for transaction ", stored.keys.id(), " (",
                  quote(stored.details.purpose), "), which came in another format, by date and amount alone");
  }

  Store& store_;
  ImportRecord record_;
  Warnings warnings_;
  ImportAccounts accounts_;
  Staging staging_;
  std::optional<LedgerEdit> edit_;
  ImportSummary summary_;
};

}  // namespace

Result<ImportSummary> import_statements(Store& store, const StatementSource& source,
                                        std::string_view fallback_account) {
  return Import(store, fallback_account).run(source);
}

}  // namespace portico::banking
