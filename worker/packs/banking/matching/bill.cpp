#include "worker/packs/banking/matching/bill.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

// A transfer that is ordered on the discount's last day may be booked after a weekend.
constexpr std::int64_t discount_grace_days = 3;

Result<Bill> prepare(const GivenInvoice& invoice, std::string_view argument, Currency by_default) {
  const FoldedText number(invoice.number);
  if (number.letters().empty()) return fail(Code::invalid, argument, ".number: must have a letter or a digit");
  if (invoice.gross.minor <= 0) {
    return fail(Code::invalid, argument,
                ".gross: must be more than 0; for money that you pay out, set direction to \"out\"");
  }
  Bill bill{.number = number.letters(),
            .date = invoice.date,
            .currency = by_default,
            .iban = clean_identifier(invoice.iban),
            .customer = PartyName::of(invoice.customer)};
  for (const auto word : words_of(number.view())) {
    if (is_digits(word)) bill.serial = word;
  }
  if (invoice.currency) bill.currency = TRY(to_currency(*invoice.currency, concat(argument, ".currency")));
  bill.gross = TRY(to_minor_units(invoice.gross, bill.currency, concat(argument, ".gross")));
  bill.tolerance = Money{1, 2}.at_most_decimals() / Money{1, bill.currency.decimals()}.at_most_decimals();
  if (invoice.discount_percent && invoice.discount_percent->minor > 0) {
    const Sum discount = divide_rounded(Sum{bill.gross} * invoice.discount_percent->at_most_decimals(),
                                        Money{100, 0}.at_most_decimals());
    bill.discounted = bill.gross - static_cast<std::int64_t>(discount);
  }
  if (invoice.discount_days)
    bill.discount_until = bill.date + std::chrono::days(*invoice.discount_days + discount_grace_days);
  return bill;
}

}  // namespace

Result<std::vector<Bill>> prepare_bills(std::span<const GivenInvoice> invoices, Currency by_default) {
  std::vector<Bill> bills;
  for (const GivenInvoice& invoice : invoices) {
    const auto argument = concat("invoices[", bills.size(), ']');
    Bill bill = TRY(prepare(invoice, argument, by_default));
    bill.position = bills.size();
    // Two suppliers may use the same number.
    const auto same = std::ranges::find_if(bills, [&](const Bill& other) {
      return other.number == bill.number && other.iban == bill.iban && other.customer.words == bill.customer.words;
    });
    if (same != bills.end()) {
      return fail(Code::invalid, argument, ".number: ", quote(invoice.number), " is also invoices[", same->position,
                  "]; list each invoice once");
    }
    bills.push_back(std::move(bill));
  }
  sort_by(bills, [](const Bill& bill) { return std::tie(bill.date, bill.number, bill.position); });
  return bills;
}

}  // namespace portico::banking
