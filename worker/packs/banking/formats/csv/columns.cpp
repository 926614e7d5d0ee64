#include "worker/packs/banking/formats/csv/columns.hpp"

#include <algorithm>
#include <map>

#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/csv/spelling.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"

namespace portico::banking::csv {
namespace {

using enum Role;

// As `key_of` gives them, the best first.
constexpr std::pair<Role, std::string_view> usual_names[]{
    {booking_date,
     "buchungstag buchungsdatum buchung gebuchtam bookingdate bookeddate postingdate postdate posteddate completeddate "
     "datecompleted abschlussdatum datum date transaktionsdatum transactiondate"},
    {value_date,
     "valutadatum valuta wertstellung wertstellungsdatum wertstellungstag wertstellungvaluta valuedate wert"},
    {amount, "betrag buchungsbetrag umsatz amount paymentamount transactionamount sollhaben bedrag"},
    {debit, "soll belastung lastschrift ausgang ausgaben debit debitamount paidout moneyout withdrawal withdrawals"},
    {credit, "haben gutschrift eingang einnahmen credit creditamount paidin moneyin deposit deposits"},
    {direction, "sollhaben sh sollhabenkennzeichen debitcredit creditdebit creditdebitindicator dc drcr afbij"},
    {currency, "waehrung wahrung whg currency paymentcurrency ccy"},
    {balance, "saldonachbuchung saldo kontostand balance runningbalance"},
    {status, "status buchungsstatus state info"},
    {account,
     "ibanauftragskonto ibanauftraggeberkonto ibankontoinhaber eigeneiban auftragskonto auftraggeberkonto "
     "belastetekreditkarte"},
    {account_name, "bezeichnungauftragskonto kontoname"},
    {account_bic, "bicauftragskonto"},
    {account_bank, "banknameauftragskonto"},
    {account_bank_code, "bankleitzahlauftraggeberkonto"},
    {name,
     "namezahlungsbeteiligter beguenstigterzahlungspflichtiger empfaengerzahlungspflichtiger auftraggeberbeguenstigter "
     "beguenstigterauftraggeber auftraggeberempfaenger empfaengerauftraggebername empfaengerauftraggeber "
     "senderempfaenger zahlungspflichtigerempfaenger empfaenger1 partnername beneficiaryoriginator counterpartyname "
     "counterparty name"},
    {name_continued, "empfaenger2"},
    {payer, "zahlungspflichtiger auftraggeber sender payer payername"},
    {payee, "zahlungsempfaengerin zahlungsempfaenger empfaenger beguenstigter payee payeename"},
    {iban,
     "ibanzahlungsbeteiligter empfaengerauftraggeberiban partneriban counterpartyiban zpzekontoiban kontonummeriban "
     "ibankontonummer ibankontonr iban kontonummer kontonr accountnumber"},
    {bic,
     "bicswiftcodezahlungsbeteiligter empfaengerauftraggeberbic zpzebankleitzahlbic bicswiftcode blzbic bicblz bic "
     "blz"},
    {purpose,
     "verwendungszweck vorgangverwendungszweck textverwendungszweck buchungsdetails paymentreference paymentdetails "
     "purpose beschreibung description avisierungstext zweck memo text reference"},
    {type, "umsatzart buchungsart vorgang transaktionstyp transactiontype type umsatztyp"},
    {booking_text, "buchungstext"},
    {creditor_id, "glaeubigerid creditorid"},
    {mandate_reference, "mandatsreferenz mandatsnummer mandatereference"},
    {end_to_end_reference, "kundenreferenzendtoend endtoendidentifikation endtoendreferenz endtoendid"},
    {customer_reference, "kundenreferenz customerreference"},
    {original_amount, "originalbetrag originalamount amountforeigncurrency betragfremdwaehrung betragursprung"},
    {original_currency, "originalwaehrung originalcurrency typeforeigncurrency fremdwaehrung waehrungursprung"},
};

// A name that means something else in a header that also has one of the companions.
struct Exception {
  std::string_view key;
  std::string_view companions;
  Role role;
};

constexpr Exception exceptions[]{
    {.key = "kontonummer", .companions = "empfaengerauftraggeberiban empfaenger1 zpzekontoiban", .role = account},
    {.key = "iban", .companions = "counterpartyiban partneriban", .role = account},
    {.key = "fee", .companions = "completeddate", .role = fee},
};

constexpr std::pair<Role, std::string CsvMapping::*> mapped_columns[]{
    {booking_date, &CsvMapping::booking_date},
    {value_date, &CsvMapping::value_date},
    {amount, &CsvMapping::amount},
    {debit, &CsvMapping::debit},
    {credit, &CsvMapping::credit},
    {direction, &CsvMapping::direction},
    {currency, &CsvMapping::currency},
    {balance, &CsvMapping::balance},
    {status, &CsvMapping::status},
    {name, &CsvMapping::counterpart_name},
    {iban, &CsvMapping::counterpart_iban},
    {purpose, &CsvMapping::purpose},
    {type, &CsvMapping::type},
    {account, &CsvMapping::account},
};

// A name such as `+/-` has no letters.
std::string column_key(std::string_view column) {
  const std::string key = key_of(column);
  return key.empty() ? std::string(trim(column)) : key;
}

// `umsatzineur` is `umsatz`.
std::string_view without_currency(std::string_view key) {
  for (const std::size_t length : {3UZ, 4UZ}) {
    if (key.size() > length && known_currency(key.substr(key.size() - length))) {
      key.remove_suffix(length);
      break;
    }
  }
  return key.ends_with("in") && !is_among(key, "paidin moneyin") ? key.substr(0, key.size() - 2) : key;
}

std::optional<Currency> currency_in(std::string_view column) {
  const std::string key = key_of(column);
  if (key.size() > 3)
    if (const auto code = known_currency(key.substr(key.size() - 3))) return code;
  for (const std::string_view symbol : {"€", "$", "£", "Euro"})
    if (column.contains(symbol)) return known_currency(symbol);
  return std::nullopt;
}

bool holds_money(Role role) { return role == amount || role == debit || role == credit || role == balance; }

}  // namespace

std::vector<std::string> column_keys(const CsvMapping& mapping) {
  std::vector<std::string> keys;
  for (const auto& [role, column] : mapped_columns)
    if (!(mapping.*column).empty()) keys.push_back(column_key(mapping.*column));
  sort_by(keys);
  return keys;
}

bool Columns::is_taken(std::size_t column) const { return std::ranges::contains(indexes_, column); }

// Of several that fit, the one that names the most columns, and then the newest.
void Columns::apply_mapping(const Keys& keys, std::span<const CsvMapping> mappings) {
  std::size_t most_named = 1;
  for (const CsvMapping& each : mappings) {
    const auto named = column_keys(each);
    const auto is_present = [&](const std::string& key) { return std::ranges::contains(keys, key); };
    if (named.size() < most_named || !std::ranges::all_of(named, is_present)) continue;
    most_named = named.size();
    mapping = each;
  }
  for (const auto& [role, column] : mapped_columns)
    if (!(mapping.*column).empty()) slot(role) = std::ranges::find(keys, column_key(mapping.*column)) - keys.begin();
}

// Of two equal names, the one with a unit is what was booked. Otherwise the one after the amount is the amount's.
bool Columns::wins_tie(Role role, std::size_t column) const {
  const bool has_unit = currency_in(header[column]).has_value();
  if (holds_money(role) && has_unit != currency_in(title(role)).has_value()) return has_unit;
  return index(amount) == column - 1;
}

// Beside `Betrag (EUR)`, a currency column and a second amount tell of the payment before it was converted.
void Columns::settle_unit(const Keys& keys) {
  const std::string_view amount_title = title(has(debit) ? debit : amount);
  unit = currency_in(amount_title);
  // `$` is many currencies.
  if (!unit || !has(currency) || !mapping.currency.empty() || amount_title.contains('$')) return;
  const auto column = std::exchange(slot(currency), std::nullopt);
  if (!has(original_currency)) slot(original_currency) = column;
  const std::size_t twin = std::ranges::find(keys, without_currency(key_of(amount_title))) - keys.begin();
  if (!has(original_amount) && twin < keys.size() && !is_taken(twin)) slot(original_amount) = twin;
}

void Columns::apply_usual_names(const Keys& keys) {
  for (const auto& [key, companions, role] : exceptions) {
    const std::size_t column = std::ranges::find(keys, key) - keys.begin();
    const auto is_companion = [&](const std::string& other) { return is_among(other, companions); };
    if (column < keys.size() && !has(role) && !is_taken(column) && std::ranges::any_of(keys, is_companion))
      slot(role) = column;
  }
  for (const auto& [role, names] : usual_names) {
    const bool is_settled = mapping.id != 0 && holds_money(role) && role != balance;
    if (has(role) || is_settled) continue;
    std::size_t best = std::string_view::npos;
    for (std::size_t column = 0; column < keys.size(); ++column) {
      const std::size_t rank = rank_among(holds_money(role) ? without_currency(keys[column]) : keys[column], names);
      const bool is_better = rank < best || (rank == best && has(role) && wins_tie(role, column));
      if (!is_better || is_taken(column)) continue;
      best = rank;
      slot(role) = column;
    }
  }
}

void Columns::find_purpose_lines(const Keys& keys) {
  std::multimap<std::int64_t, std::size_t> by_number;
  for (std::size_t column = 0; column < keys.size(); ++column) {
    const std::string_view key = keys[column];
    const std::size_t digits = std::min(key.find_first_of("0123456789"), key.size());
    const auto number = parse_integer(key.substr(digits));
    if (number && !is_taken(column) && is_among(key.substr(0, digits), "vwz verwendungszweck verwendungszweckzeile"))
      by_number.emplace(*number, column);
  }
  for (const auto& [number, column] : by_number) purpose_lines.push_back(column);
}

std::optional<Columns> Columns::recognise(const CsvRow& header, std::span<const CsvMapping> mappings) {
  if (header.cells.size() < 2) return std::nullopt;
  Keys keys;
  for (const std::string& cell : header.cells) keys.push_back(column_key(cell));
  Columns columns;
  columns.header = header;
  columns.apply_mapping(keys, mappings);
  columns.apply_usual_names(keys);

  // Card statements often have only the value date.
  if (!columns.has(booking_date)) columns.slot(booking_date) = columns.index(value_date);
  if (!columns.has(debit) || !columns.has(credit)) columns.slot(debit) = columns.slot(credit) = std::nullopt;
  if (!columns.has(booking_date) || (!columns.has(amount) && !columns.has(debit))) return std::nullopt;
  columns.settle_unit(keys);
  columns.find_purpose_lines(keys);
  return columns;
}

}  // namespace portico::banking::csv
