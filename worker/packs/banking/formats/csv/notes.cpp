#include "worker/packs/banking/formats/csv/notes.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/csv/spelling.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::csv {
namespace {

std::size_t first_digit(std::string_view text) { return std::min(text.find_first_of("0123456789"), text.size()); }

// The date that a cell is, or that ends its label.
std::string date_in(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const std::string_view date = cell.substr(first_digit(cell));
  return std::string(WrittenDate::parse(date, std::nullopt) ? date : "");
}

// Whole, or in groups of four, among other words.
std::string iban_in(std::string_view cell) {
  const std::string text = clean_text(cell);
  const auto words = split(text, ' ');
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string iban = upper_case(words[first]);
    for (std::size_t next = first + 1; next < words.size() && words[next - 1].size() == 4 && iban.size() < 34; ++next) {
      if (words[next].size() > 4 || (next > first + 1 && !has_digit(words[next]))) break;
      iban += upper_case(words[next]);
    }
    if (looks_like_iban(iban)) return iban;
  }
  return {};
}

std::optional<NotedBalance> balance_in(const CsvRow& row) {
  NotedBalance balance{.line = row.line};
  for (const std::string& cell : row.cells) {
    if (date_in(cell).empty() && WrittenAmount::parse(cell)) {
      if (balance.amount.empty()) balance.amount = cell;
      continue;
    }
    if (balance.date.empty()) balance.date = date_in(cell);
    if (!balance.currency) balance.currency = known_currency(cell);
    if (sign_of_word(cell) < 0 && cell != "-" && !balance.amount.empty()) balance.amount += " S";
  }
  return balance.amount.empty() ? std::nullopt : std::optional(balance);
}

constexpr std::pair<std::string_view, std::string StatementAccount::*> text_labels[]{
    {"kontoname kontobezeichnung accountname", &StatementAccount::name},
    {"kontoinhaber kunde accountholder", &StatementAccount::holder_name},
    {"bank", &StatementAccount::bank_name},
};

bool add_labelled(Notes& notes, std::string_view key, std::string_view value) {
  StatementAccount& account = notes.account;
  for (const auto& [labels, member] : text_labels)
    if (is_among(key, labels)) account.*member = clean_text(value);
  if (key == "bic" && looks_like_bic(value)) account.bic = value;
  if (is_among(key, "waehrung currency")) account.currency = known_currency(value);
  if (!has_digit(value)) return false;

  if (is_among(key, "blz bankleitzahl")) account.bank_code = clean_identifier(value);
  if (key == "datum") notes.date = date_in(value);
  const bool is_card = is_among(key, "kreditkarte karte kartennummer");
  if (!is_card && !is_among(key, "konto kontonummer kontonr account accountnumber"))
    return is_among(key, "blz bankleitzahl datum zeitraum von bis");
  if (is_card) account.type = AccountType::credit_card;
  if (iban_in(value).empty()) account.number = account_identifier(value.substr(0, value.find(" / ")));
  return true;
}

}  // namespace

Summary summary_named(std::string_view label) {
  constexpr std::size_t longest = 60;
  if (label.size() > longest) return Summary::none;
  // A date may follow, but no further words.
  const std::string_view tail = label.substr(first_digit(label));
  if (std::ranges::any_of(tail, is_letter)) return Summary::none;
  const std::string whole = key_of(label.substr(0, first_digit(label)));

  for (const std::string_view ending : {"", "vom", "am", "per", "zum", "on", "asof", "ineur", "eur"}) {
    if (!whole.ends_with(ending)) continue;
    const std::string_view key = std::string_view(whole).substr(0, whole.size() - ending.size());
    if (is_among(key,
                 "anfangssaldo startsaldo altersaldo alterkontostand letzterkontostand saldovortrag eroeffnungssaldo "
                 "openingbalance beginningbalance previousbalance"))
      return Summary::opening_balance;
    if (is_among(key,
                 "kontostand neuerkontostand aktuellerkontostand saldo endsaldo neuersaldo schlusssaldo tagessaldo "
                 "balance closingbalance endingbalance"))
      return Summary::closing_balance;
    if (is_among(key,
                 "summe summen gesamt gesamtsumme zwischensumme summevorgemerkterumsaetze total totals subtotal "
                 "grandtotal sum totalcredits totaldebits"))
      return Summary::total;
  }
  return Summary::none;
}

bool Notes::add(const CsvRow& row) {
  for (const std::string& cell : row.cells) {
    const Summary summary = summary_named(cell);
    if (summary == Summary::none) continue;
    // The day's balance in a list that may run either way is no closing balance.
    if (summary == Summary::total || key_of(cell).starts_with("tages")) return true;
    if (auto balance = balance_in(row)) {
      (summary == Summary::opening_balance ? opening : closing) = std::move(balance);
      return true;
    }
  }

  bool is_known = false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string key = key_of(row[column]);
    if (key.empty()) continue;
    if (!row[column + 1].empty()) is_known |= add_labelled(*this, key, row[column + 1]);
    if (key.starts_with("dateierstelltam") && has_digit(key)) date = date_in(row[column]);
    if (key.starts_with("umsaetze") && !has_digit(key)) {
      title = clean_text(row[column]);
      is_known = true;
    }
    if (std::string iban = iban_in(row[column]); !iban.empty() && account.iban.empty()) {
      account.iban = std::move(iban);
      is_known = true;
    }
  }
  return is_known;
}

}  // namespace portico::banking::csv
