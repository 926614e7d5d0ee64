#include "tests/worker/banking/books.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "shared/money.hpp"

namespace portico::testing::books {
namespace {

std::string element(std::string_view name, std::string_view content) {
  return content.empty() ? "" : concat('<', name, '>', content, "</", name, '>');
}

std::string camt_amount(const Statement& statement, std::int64_t cents) {
  return concat("<Amt Ccy=\"", statement.currency, "\">", to_text(Money{std::abs(cents)}), "</Amt>",
                element("CdtDbtInd", cents < 0 ? "DBIT" : "CRDT"));
}

std::string camt_details(const Statement& statement, const Payment& payment) {
  const std::string side = payment.cents < 0 ? "Cdtr" : "Dbtr";
  const auto party =
      element(side, element("Nm", payment.name)) + element(side + "Acct", element("Id", element("IBAN", payment.iban)));
  return element("TxDtls", element("Refs", element("EndToEndId", payment.reference)) +
                               camt_amount(statement, payment.cents) + element("RltdPties", party) +
                               element("RmtInf", element("Ustrd", payment.purpose)));
}

std::string camt_entry(const Statement& statement, const Payment& payment) {
  auto details = payment.parts.empty() ? camt_details(statement, payment) : "";
  for (const Payment& part : payment.parts) details += camt_details(statement, part);
  return concat("<Ntry>", camt_amount(statement, payment.cents), "<Sts>BOOK</Sts>",
                element("BookgDt", element("Dt", payment.date)), element("ValDt", element("Dt", payment.value_date)),
                element("NtryDtls", details), "</Ntry>\n");
}

std::int64_t closing_cents(const Statement& statement) {
  auto cents = statement.opening_cents;
  for (const Payment& payment : statement.payments) cents += payment.cents;
  return cents;
}

std::string camt_content(const Statement& statement) {
  auto text = element("Acct", element("Id", element("IBAN", statement.iban)) + element("Ccy", statement.currency));
  const auto balance = [&](std::string_view code, std::int64_t cents) {
    return element("Bal", element("Tp", element("CdOrPrtry", element("Cd", code))) + camt_amount(statement, cents) +
                              element("Dt", element("Dt", statement.closing_date)));
  };
  if (!statement.closing_date.empty()) {
    text += balance("OPBD", statement.opening_cents) + balance("CLBD", closing_cents(statement));
  }
  for (const Payment& payment : statement.payments) text += camt_entry(statement, payment);
  return text;
}

std::string camt_document(std::string_view kind, std::string_view content) {
  return concat("<Document xmlns=\"urn:iso:std:iso:20022:tech:xsd:camt.", kind, ".001.08\">", content, "</Document>");
}

std::string swift_date(std::string date) {
  std::erase(date, '-');
  return date.substr(2);
}

std::string swift_amount(std::int64_t cents) {
  auto text = to_text(Money{std::abs(cents)});
  std::ranges::replace(text, '.', ',');
  return text;
}

}  // namespace

std::string camt053(std::span<const Statement> statements) {
  std::string content;
  for (const Statement& statement : statements) content += element("Stmt", camt_content(statement));
  return camt_document("053", element("BkToCstmrStmt", content));
}

std::string camt053(const Statement& statement) { return camt053({&statement, 1}); }

std::string camt054(const Statement& statement) {
  return camt_document("054", element("BkToCstmrDbtCdtNtfctn", element("Ntfctn", camt_content(statement))));
}

std::string mt940(const Statement& statement) {
  const auto balance = [&](std::int64_t cents) {
    return concat(cents < 0 ? 'D' : 'C', swift_date(statement.payments.back().date), statement.currency,
                  swift_amount(cents), '\n');
  };
  auto text = concat(":20:STARTUMS\n:25:", statement.iban, "\n:28C:1\n:60F:", balance(statement.opening_cents));
  for (const Payment& payment : statement.payments) {
    text += concat(":61:", swift_date(payment.date), payment.cents < 0 ? 'D' : 'C', swift_amount(payment.cents),
                   "NTRFNONREF\n:86:166?00UEBERWEISUNG?20", payment.reference.empty() ? "" : "EREF+", payment.reference,
                   "?21SVWZ+", payment.purpose, "?31", payment.iban, "?32", payment.name, '\n');
  }
  return concat(text, ":62F:", balance(closing_cents(statement)), "-\n");
}

std::string deliver(TestServer& server, std::string file) {
  const auto summary = server.admin("import_statement", std::move(file));
  if (!summary.error.empty()) return summary.error;
  return concat(summary["added"].dump(), " added, ", summary["duplicates"].dump(), " duplicates");
}

}  // namespace portico::testing::books
