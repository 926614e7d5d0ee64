#include "worker/packs/banking/formats/csv/table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/csv/notes.hpp"
#include "worker/packs/banking/formats/csv/texts.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::csv {
namespace {

struct Balances {
  std::optional<Balance> opening;
  std::optional<Balance> closing;
};

// A table's entries for one account in one currency.
struct Series {
  struct Row {
    Date date;
    std::int64_t amount = 0;
    std::optional<std::int64_t> balance;
  };

  StatementAccount account;
  Row first;
  Row last;
  Date earliest = first.date;
  Date latest = first.date;
  // Wraps round rather than overflow.
  std::uint64_t sum = 0;

  void add(const Row& row) {
    last = row;
    earliest = std::min(earliest, row.date);
    latest = std::max(latest, row.date);
    sum += static_cast<std::uint64_t>(row.amount);
  }

  // From the balance after each row. Within one day, only the sum tells which way the rows run.
  [[nodiscard]] Balances running_balances() const {
    if (!first.balance || !last.balance) return {};
    for (const auto& [oldest, newest] : {std::pair(first, last), std::pair(last, first)}) {
      const std::int64_t before = *oldest.balance - oldest.amount;
      if (oldest.date != earliest || newest.date != latest) continue;
      if (earliest == latest && static_cast<std::uint64_t>(*newest.balance - before) != sum) continue;
      return {Balance{earliest, before, *account.currency}, Balance{latest, *newest.balance, *account.currency}};
    }
    return {};
  }
};

class Reader {
 public:
  Reader(Rows& rows, const Conventions& conventions, StatementSink& sink)
      : rows_(rows), conventions_(conventions), sink_(sink) {}

  Result<> run() {
    while (const auto kind = TRY(rows_.next())) {
      if (kind == RowKind::entry || kind == RowKind::pending) report_status();
      if (kind == RowKind::entry) TRY(add_entry());
      if (kind == RowKind::note) TRY(add_note());
      if (kind == RowKind::pending) sink_.skip_pending();
      if (kind == RowKind::header) is_below_header_ = true;
    }
    return finish_table();
  }

 private:
  using Key = std::pair<std::string, Currency>;

  [[nodiscard]] const CsvMapping& mapping() const { return rows_.columns().mapping; }
  [[nodiscard]] Cell cell(Role role) const { return Cell::of(rows_, role); }

  // Names each failed or unknown status once. A column of free text must not crowd out the other warnings.
  void report_status() {
    constexpr std::size_t most_named = 12;
    const std::string_view text = rows_[Role::status];
    const Status status = status_named(text);
    if (status == Status::booked || status == Status::pending) return;
    if (named_statuses_.size() == most_named || !named_statuses_.emplace(text).second) return;
    sink_.warn(concat("line ", rows_.row().line, ": rows with the status ", quote(text),
                      status == Status::failed ? " were skipped, as they moved no money"
                                               : " were taken as booked; if they are not, remove them from the file"));
  }

  Result<> add_note() {
    const CsvRow& row = rows_.row();
    if (!is_below_header_) {
      notes_.add(row);
      return {};
    }
    Notes alone;
    const bool is_known = alone.add(row);
    const auto& [known, told] = std::tie(notes_.account, alone.account);
    const bool names_another = alone.names_account() && (told.iban != known.iban || told.number != known.number);
    if (names_another || (!alone.title.empty() && alone.title != notes_.title)) {
      TRY(finish_table());
      is_below_header_ = false;
    }
    notes_.add(row);
    // A row of units.
    if (const auto unit = known_currency(rows_[Role::amount]); unit && series_.empty()) notes_.account.currency = unit;
    if (!is_known && std::ranges::any_of(row.cells, has_digit))
      sink_.warn(
          concat("line ", row.line, ": passed over, as it has no date and no amount: ", quote(join(row.cells, " "))));
    return {};
  }

  Result<std::optional<Currency>> stated_currency() const {
    const std::string_view text = rows_[Role::currency];
    if (const auto code = Currency::parse(text)) return code;
    if (const auto symbol = known_currency(text)) return symbol;
    if (!text.empty()) return fail_at(rows_.row().line, quote(text), " is not a currency such as EUR");
    if (rows_.columns().unit) return rows_.columns().unit;
    if (notes_.account.currency) return notes_.account.currency;
    if (notes_.closing) {
      const auto written = WrittenAmount::parse(notes_.closing->amount);
      if (const auto unit = written && written->currency ? written->currency : notes_.closing->currency) return unit;
    }
    return Currency::parse(mapping().default_currency);
  }

  Result<> add_entry() {
    is_below_header_ = true;
    Entry entry{.booking_date = TRY(conventions_.date(cell(Role::booking_date), mapping()))};
    const bool has_value_date = !is_void(rows_[Role::value_date]);
    entry.value_date = has_value_date ? TRY(conventions_.date(cell(Role::value_date), mapping())) : entry.booking_date;

    const auto stated = TRY(stated_currency());
    const Amount amount = TRY(conventions_.signed_amount(rows_, stated.value_or(Currency())));
    if (stated && amount.currency != *stated && !rows_[Role::currency].empty())
      return fail_at(rows_.row().line, "the amount is in ", amount.currency.code(), ", but the row says ",
                     stated->code());
    if (!stated && amount.currency == Currency() && !std::exchange(has_assumed_euros_, true))
      sink_.warn(
          "the file has no currency column, so its amounts were taken as EUR; create_csv_mapping can set another");
    entry.amount = amount.minor;
    entry.currency = amount.currency;
    entry.details.original = original_amount(entry);
    describe(entry, rows_);

    Series::Row row{entry.booking_date, entry.amount};
    if (const auto balance = conventions_.amount(cell(Role::balance), entry.currency, mapping());
        balance && balance->currency == entry.currency && !mapping().outgoing_is_positive)
      row.balance = balance->minor;
    TRY(enter_series(entry.currency, row));
    return sink_.entry(entry);
  }

  [[nodiscard]] std::optional<ForeignAmount> original_amount(const Entry& entry) const {
    const auto currency = Currency::parse(rows_[Role::original_currency]);
    if (!currency || currency == entry.currency) return std::nullopt;
    const auto amount = conventions_.amount(cell(Role::original_amount), *currency, mapping());
    if (!amount) return std::nullopt;
    return ForeignAmount{std::abs(amount->minor) * (entry.amount < 0 ? -1 : 1), amount->currency};
  }

  [[nodiscard]] StatementAccount account_of_row(const std::string& identifier, Currency currency) const {
    StatementAccount account = identifier.empty() ? notes_.account : StatementAccount();
    if (!identifier.empty()) {
      (looks_like_iban(identifier) ? account.iban : account.number) = identifier;
      account.name = clean_text(rows_[Role::account_name]);
      account.bic = clean_identifier(rows_[Role::account_bic]);
      account.bank_name = clean_text(rows_[Role::account_bank]);
      account.bank_code = clean_identifier(rows_[Role::account_bank_code]);
    }
    account.currency = currency;
    return account;
  }

  Result<> enter_series(Currency currency, const Series::Row& row) {
    Key key(account_identifier(rows_[Role::account]), currency);
    // It has lost digits, and would open a second account for the same payments.
    if (key.first.contains("E+")) {
      return fail_at(rows_.row().line, "a spreadsheet has rounded the account number to ", quote(key.first),
                     "; import the file as the bank delivered it");
    }
    if (key.first.empty() && !notes_.names_account()) {
      if (unnamed_title_.value_or(notes_.title) != notes_.title)
        return fail_at(rows_.row().line, quote(notes_.title), " is a second account, and the file gives the number of ",
                       "neither; export each account on its own");
      unnamed_title_ = notes_.title;
    }
    auto series = series_.find(key);
    if (series == series_.end()) series = series_.emplace(key, Series{account_of_row(key.first, currency), row}).first;
    series->second.add(row);
    if (open_ == key) return {};
    if (open_) TRY(sink_.end(std::nullopt, std::nullopt));
    open_ = std::move(key);
    return sink_.begin(Format::csv, series->second.account);
  }

  std::optional<Balance> read_balance(const std::optional<NotedBalance>& noted, Date fallback, Currency currency) {
    if (!noted) return std::nullopt;
    const auto amount =
        conventions_.amount({noted->amount, "balance", noted->line}, noted->currency.value_or(currency), mapping());
    if (!amount) {
      sink_.warn(amount.error().message);
      return std::nullopt;
    }
    return Balance{conventions_.date({noted->date}, mapping()).value_or(fallback), amount->minor, amount->currency};
  }

  Balances balances_of(const Series& series) {
    if (const Balances running = series.running_balances(); running.closing) return running;
    // A balance without a date is the one at the time of the export.
    const Date made = std::max(conventions_.date({notes_.date}, mapping()).value_or(series.latest), series.latest);
    return {read_balance(notes_.opening, series.earliest, *series.account.currency),
            read_balance(notes_.closing, made, *series.account.currency)};
  }

  Result<> finish_table() {
    if (series_.size() == 1) {
      const auto [opening, closing] = balances_of(series_.begin()->second);
      TRY(sink_.end(opening, closing));
    } else if (open_) {
      TRY(sink_.end(std::nullopt, std::nullopt));
      for (const auto& [key, series] : series_) {
        const auto closing = series.running_balances().closing;
        if (!closing) continue;
        TRY(sink_.begin(Format::csv, series.account));
        TRY(sink_.end(std::nullopt, closing));
      }
    }
    series_.clear();
    open_.reset();
    notes_ = {};
    return {};
  }

  Rows& rows_;
  const Conventions& conventions_;
  StatementSink& sink_;
  Notes notes_;
  bool is_below_header_ = false;
  std::map<Key, Series> series_;
  // The series whose statement the sink has open.
  std::optional<Key> open_;
  // The title of the table that goes to the account which the caller names.
  std::optional<std::string> unnamed_title_;
  std::set<std::string> named_statuses_;
  bool has_assumed_euros_ = false;
};

}  // namespace

Result<> read_tables(Rows rows, const Conventions& conventions, StatementSink& sink) {
  return Reader(rows, conventions, sink).run();
}

}  // namespace portico::banking::csv
