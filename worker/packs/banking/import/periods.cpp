#include "worker/packs/banking/import/periods.hpp"

#include <algorithm>

#include "shared/store/key.hpp"
#include "worker/packs/banking/ledger/amount.hpp"
#include "worker/packs/banking/ledger/layout.hpp"

namespace portico::banking {
namespace {

namespace chrono = std::chrono;

constexpr std::string_view periods_prefix = "bank/periods/";
constexpr std::size_t full_row_bytes = 256UZ * 1024;

std::string prefix_of(Id import_id) { return concat(periods_prefix, key_part(import_id), '/'); }

void widen(std::map<Id, StatementPeriod>& spans, Id account, Date first, Date last) {
  StatementPeriod& span = spans.try_emplace(account, first, last).first->second;
  span.first = std::min(span.first, first);
  span.last = std::max(span.last, last);
}

// Banks date an opening balance either on the statement's first day or on the day of the closing balance before it.
Date first_day_after(const Balance& opening) {
  const bool starts_month = chrono::year_month_day(opening.date).day() == chrono::day(1);
  return starts_month ? opening.date : opening.date + chrono::days(1);
}

// An export often gives the balance of the day on which it was made, which says nothing of the days before.
bool stands_apart(const Balance& closing, const StatementPeriod& entries) {
  constexpr chrono::days long_weekend(4);
  return closing.date > entries.last + long_weekend;
}

}  // namespace

void PeriodLog::note_entry(Id account, Date booking_date) { widen(statement_, account, booking_date, booking_date); }

void PeriodLog::end_statement(Format format, Id account, std::optional<Balance> opening,
                              std::optional<Balance> closing) {
  auto spans = std::exchange(statement_, {});
  const bool is_apart = closing && !opening && spans.contains(account) && stands_apart(*closing, spans[account]);
  if (closing && !is_apart) {
    widen(spans, account, opening ? std::min(first_day_after(*opening), closing->date) : closing->date, closing->date);
    spans[account].closing = closing->amount;
    if (opening && opening->currency == closing->currency) spans[account].opening = opening->amount;
  }
  // A notification lists only some entries, and a live source has no statements.
  if (format == Format::camt054 || format == Format::kontoflux) return;
  for (const auto& [id, span] : spans) {
    // A table may alternate between accounts, and is then read as many short statements.
    if (format == Format::csv && !span.closing) {
      widen(table_, id, span.first, span.last);
    } else {
      add(id, span);
    }
  }
  if (is_apart) add(account, {.first = closing->date, .last = closing->date, .closing = closing->amount});
}

void PeriodLog::add(Id account, const StatementPeriod& period) {
  auto& rows = rows_[account];
  if (rows.empty() || rows.back().bytes().size() >= full_row_bytes) rows.emplace_back().signed_number(account);
  rows.back().signed_number(day_number(period.first)).signed_number(day_number(period.last));
  write_amount(rows.back(), period.opening);
  write_amount(rows.back(), period.closing);
}

void PeriodLog::save(Store& store, Id import_id) {
  for (const auto& [account, span] : std::exchange(table_, {})) add(account, span);
  std::int64_t number = 0;
  for (auto& [account, rows] : std::exchange(rows_, {})) {
    for (ByteWriter& row : rows) store.put(prefix_of(import_id) + key_part(number++), row.take());
  }
}

std::map<Id, std::vector<StatementPeriod>> load_periods(Store& store, std::span<const Account> accounts) {
  std::map<Id, std::vector<StatementPeriod>> periods;
  for (const Account& account : accounts) periods.try_emplace(account.id);
  for (const Row& row : store.scan(keys_under(std::string(periods_prefix)))) {
    ByteReader in(row.value);
    const auto wanted = periods.find(in.signed_number());
    while (wanted != periods.end() && !in.at_end()) {
      wanted->second.push_back(
          {date_of(in.signed_number()), date_of(in.signed_number()), read_amount(in), read_amount(in)});
    }
    if (!in.intact()) store.stop_at_damage(row.key);
  }
  return periods;
}

void erase_periods(Store& store, Id import_id) {
  for (Row& row : store.scan(keys_under(prefix_of(import_id)))) store.erase(std::move(row.key));
}

}  // namespace portico::banking
