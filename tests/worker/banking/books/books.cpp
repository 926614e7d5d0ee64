#include "tests/worker/banking/books/books.hpp"

#include <algorithm>
#include <cstdlib>

#include <doctest/doctest.h>

#include "shared/money.hpp"
#include "shared/text/ascii.hpp"

namespace portico::banking::books {
namespace {

std::string two_digits(int day) { return concat(day / 10, day % 10); }

std::string swift_amount(std::int64_t cents) {
  auto digits = to_text(Money{std::abs(cents)});
  std::ranges::replace(digits, '.', ',');
  return digits;
}

}  // namespace

std::string mt940(const std::vector<Payment>& payments, std::string_view account) {
  auto file = concat(":20:STARTUMS\n:25:", account, "\n:28C:1\n:60F:C260301EUR0,\n");
  std::int64_t sum = 0;
  for (const auto& [day, cents, purpose, name, iban, type] : payments) {
    file += concat(":61:2603", two_digits(day), cents < 0 ? 'D' : 'C', swift_amount(cents), "NTRFNONREF\n:86:166?00",
                   type, "?20", purpose, "?31", iban, "?32", name, '\n');
    sum += cents;
  }
  return concat(file, ":62F:", sum < 0 ? 'D' : 'C', "2603", two_digits(payments.back().day), "EUR", swift_amount(sum),
                "\n-\n");
}

std::string notification(const std::vector<Payment>& payments) {
  auto file = concat(R"(<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.02"><BkToCstmrDbtCdtNtfctn>)",
                     "<Ntfctn><Acct><Id><IBAN>", shop_iban, "</IBAN></Id></Acct>");
  for (const Payment& payment : payments) {
    const std::string_view role = payment.cents < 0 ? "Cdtr" : "Dbtr";
    file += concat(R"(<Ntry><Amt Ccy="EUR">)", to_text(Money{std::abs(payment.cents)}), "</Amt><CdtDbtInd>",
                   payment.cents < 0 ? "DBIT" : "CRDT", "</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-",
                   two_digits(payment.day), "</Dt></BookgDt><NtryDtls><TxDtls><RltdPties><", role, "><Nm>",
                   payment.name, "</Nm></", role, "></RltdPties><RmtInf><Ustrd>", payment.purpose,
                   "</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>");
  }
  return file + "</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>";
}

std::string Books::import(std::string file) {
  const auto summary = admin("import_statement", std::move(file));
  CHECK(summary.error == "");
  return summary["importId"].dump();
}

testing::Answer Books::undo(std::string_view import_id) {
  return admin("undo_import", concat(R"({"importId":)", import_id, '}'));
}

testing::Answer Books::transactions() { return admin("get_transactions", R"({"order":"asc","limit":250})"); }

std::string Books::categories() {
  const auto all = transactions();
  std::vector<std::string_view> names;
  for (const auto transaction : all.items()) names.push_back(transaction["category"]["name"].text().value_or("none"));
  return join(names, "|");
}

std::string Books::category_id(std::string_view name) {
  const auto all = admin("get_categories");
  for (const auto category : all.items()) {
    if (category["name"].text() == name) return category["id"].dump();
  }
  return "0";
}

bool Books::stores(std::string_view text) const {
  return std::ranges::any_of(host.rows, [text](const auto& row) { return row.second.contains(text); });
}

}  // namespace portico::banking::books
