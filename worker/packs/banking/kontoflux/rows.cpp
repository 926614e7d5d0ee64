#include "worker/packs/banking/kontoflux/rows.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"
#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::kontoflux {
namespace {

Result<Date> read_day(JsonView row, std::string_view member) {
  // The day as it is written, whatever time and zone follow.
  const auto day = parse_date(row[member].text().value_or("").substr(0, "2026-09-02"sv.size()));
  if (!day) return fail(Code::invalid, member, " is not a date");
  return *day;
}

Result<Currency> read_currency(JsonView row, std::string_view member) {
  const auto currency = Currency::parse(row[member].text().value_or(""));
  if (!currency) return fail(Code::invalid, member, " is not a currency");
  return *currency;
}

Result<std::int64_t> read_amount(JsonView row, std::string_view member, Currency currency) {
  const auto amount = Money::parse(row[member].is_number() ? row[member].dump() : "", currency.decimals());
  if (!amount) return fail(Code::invalid, member, " is not an exact amount of ", currency.code());
  return amount->minor;
}

std::string read_identifier(JsonView value) { return clean_identifier(read_text(value)); }
std::string read_reference(JsonView value) { return clean_reference(read_text(value)); }

std::optional<ForeignAmount> read_original(JsonView row) {
  const auto currency = read_currency(row, "originalCurrency");
  if (!currency) return std::nullopt;
  const auto amount = read_amount(row, "originalAmount", *currency);
  return amount ? std::optional(ForeignAmount{*amount, *currency}) : std::nullopt;
}

std::optional<PayPalDetails> read_paypal(JsonView paypal, Currency currency) {
  const auto amount = [&](std::string_view member) {
    const auto minor = read_amount(paypal, member, currency);
    return minor ? std::optional(*minor) : std::nullopt;
  };
  PayPalDetails details{read_text(paypal["invoiceNumber"]), amount("fee"), amount("net")};
  if (details.invoice_number.empty() && !details.fee && !details.net) return std::nullopt;
  return details;
}

}  // namespace

Result<Id> read_id(JsonView row, std::string_view member) {
  const Id id = row[member].integer().value_or(0);
  if (id <= 0) return fail(Code::invalid, member, " is not a positive whole number");
  return id;
}

std::string read_text(JsonView value) {
  if (const auto number = value.integer()) return concat(*number);
  return clean_text(utf8_prefix(value.text().value_or(""), most_text_bytes));
}

Result<AccountRow> read_account(JsonView row, Date today) {
  AccountRow account{.named = {.iban = read_identifier(row["iban"]),
                               .number = read_identifier(row["accountNumber"]),
                               .bank_code = read_identifier(row["bank"]["blz"]),
                               .bic = read_identifier(row["bank"]["bic"]),
                               .bank_name = read_text(row["bank"]["name"]),
                               .name = read_text(row["name"]),
                               .holder_name = read_text(row["holderName"])},
                     .currency = TRY(read_currency(row, "currency"))};
  // A payment service's account has neither.
  if (account.named.iban.empty() && account.named.number.empty()) {
    account.named.number = concat("KONTOFLUX-", TRY(read_id(row)));
  }
  for (const AccountType type : {AccountType::savings, AccountType::credit_card}) {
    if (row["accountType"].text() == name_of(type)) account.named.type = type;
  }
  if (row["balance"].is_given()) {
    const Date day = std::min(read_day(row, "updatedAt").value_or(today), today);
    account.balance = Balance{day, TRY(read_amount(row, "balance", account.currency)), account.currency};
  }
  return account;
}

Result<Entry> read_entry(JsonView row, Currency account_currency) {
  const Currency currency = row["currency"].is_given() ? TRY(read_currency(row, "currency")) : account_currency;
  const Date booking_date = TRY(read_day(row, "bookingDate"));
  const Date value_date = row["valueDate"].is_given() ? TRY(read_day(row, "valueDate")) : booking_date;
  const auto amount = TRY(read_amount(row, "amount", currency));
  const auto other = row["counterpart"];
  return Entry{.booking_date = booking_date,
               .value_date = value_date,
               .amount = amount,
               .currency = currency,
               .counterpart = {.name = read_text(other["name"]),
                               .iban = read_identifier(other["iban"]),
                               .bic = read_identifier(other["bic"]),
                               .bank_name = read_text(other["bankName"]),
                               .creditor_id = read_identifier(other["creditorId"]),
                               .mandate_reference = read_reference(other["mandateReference"])},
               .details = {.type = read_text(row["type"]),
                           .purpose = read_text(row["purpose"]),
                           .end_to_end_reference = read_reference(row["endToEndReference"]),
                           .customer_reference = read_reference(other["customerReference"]),
                           .sepa_purpose_code = read_text(row["sepaPurposeCode"]),
                           .original = read_original(row),
                           .paypal = read_paypal(row["paypal"], currency)}};
}

}  // namespace portico::banking::kontoflux
