#include "tests/worker/banking/analysis/bank.hpp"

#include <cstdlib>

#include "shared/text/ascii.hpp"

namespace portico::banking::bank {
namespace {

std::string amount(std::int64_t cents, std::string_view currency) {
  return concat(R"(<Amt Ccy=")", currency, R"(">)", to_text(Money{std::abs(cents)}), "</Amt><CdtDbtInd>",
                cents < 0 ? "DBIT" : "CRDT", "</CdtDbtInd>");
}

std::string balance(std::string_view code, std::int64_t cents, std::string_view currency, Date date) {
  return concat("<Bal><Tp><CdOrPrtry><Cd>", code, "</Cd></CdOrPrtry></Tp>", amount(cents, currency), "<Dt><Dt>",
                to_text(date), "</Dt></Dt></Bal>");
}

// A line break in the purpose starts a new element, as a bank's wrapping does.
std::string details(const Payment& payment, std::string_view currency) {
  const std::string_view role = payment.cents < 0 ? "Cdtr" : "Dbtr";
  return concat("<TxDtls>", amount(payment.cents, currency), "<RltdPties><", role, "><Nm>", payment.party.name,
                "</Nm></", role, "><", role, "Acct><Id><IBAN>", payment.party.iban, "</IBAN></Id></", role,
                "Acct></RltdPties><RmtInf><Ustrd>", join(split(payment.purpose, '\n'), "</Ustrd><Ustrd>"),
                "</Ustrd></RmtInf></TxDtls>");
}

std::string entry(const Line& line, std::string_view currency) {
  auto text = concat("<Ntry>", amount(line.cents, currency), line.returned ? "<RvslInd>true</RvslInd>" : "",
                     "<Sts>BOOK</Sts><BookgDt><Dt>", to_text(line.date), "</Dt></BookgDt><NtryDtls>");
  if (line.parts.empty()) text += details({line.cents, line.party, line.purpose}, currency);
  for (const Payment& part : line.parts) text += details(part, currency);
  return text + "</NtryDtls></Ntry>\n";
}

}  // namespace

Date day(std::string_view text) { return parse_date(text).value_or(Date()); }

std::string camt(const std::vector<Statement>& statements) {
  std::string file = R"(<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.04"><BkToCstmrStmt>)";
  for (const auto& [lines, account, currency, opening, first, last] : statements) {
    file += concat("<Stmt><Acct><Id><IBAN>", account, "</IBAN></Id><Ccy>", currency, "</Ccy></Acct>");
    auto closing = opening.value_or(0);
    for (const Line& line : lines) closing += line.cents;
    if (opening) file += balance("OPBD", *opening, currency, first) + balance("CLBD", closing, currency, last);
    for (const Line& line : lines) file += entry(line, currency);
    file += "</Stmt>\n";
  }
  return file + "</BkToCstmrStmt></Document>";
}

std::string text_of(const testing::Answer& answer) {
  return std::string(testing::json(answer.response.body)["result"]["content"][0]["text"].text().value_or(answer.error));
}

std::string column(JsonView list, std::string_view member) {
  std::vector<std::string> values;
  for (const auto item : list.items()) {
    const auto value = item[member];
    values.push_back(value.text() ? std::string(*value.text()) : value.exists() ? value.dump() : "-");
  }
  return join(values, " ");
}

}  // namespace portico::banking::bank
