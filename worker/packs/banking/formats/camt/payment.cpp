#include "worker/packs/banking/formats/camt/payment.hpp"

#include <string_view>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::camt {
namespace {

struct Role {
  std::string_view party;
  std::string_view ultimate_party;
  std::string_view account;
  std::string_view bank;
};

constexpr Role debtor{.party = "Dbtr", .ultimate_party = "UltmtDbtr", .account = "DbtrAcct", .bank = "DbtrAgt"};
constexpr Role creditor{.party = "Cdtr", .ultimate_party = "UltmtCdtr", .account = "CdtrAcct", .bank = "CdtrAgt"};

// From version 07 on, a party is wrapped in `Pty`, or in `Agt` if it is a bank.
XmlElement unwrapped(XmlElement party) { return party["Pty"].otherwise(party["Agt"]["FinInstnId"]).otherwise(party); }

Counterpart party_in(XmlElement payment, const Role& role) {
  const XmlElement parties = payment["RltdPties"];
  const XmlElement bank = payment["RltdAgts"][role.bank]["FinInstnId"];
  Counterpart party;
  party.name = clean_reference(unwrapped(parties[role.party])["Nm"].text());
  party.ultimate_name = clean_reference(unwrapped(parties[role.ultimate_party])["Nm"].text());
  if (party.name.empty()) party.name = party.ultimate_name;
  party.iban = account_identifier(parties[role.account]);
  party.bic = bic_of(bank);
  party.bank_name = text_of(bank["Nm"]);
  return party;
}

bool is_named(const Counterpart& party) { return !party.name.empty() || !party.iban.empty(); }

bool is_holder(const Counterpart& party, const StatementAccount& account) {
  if (!party.iban.empty()) return party.iban == account.iban || party.iban == account.number;
  return !party.name.empty() && equal_ignoring_case(party.name, account.holder_name);
}

// The debtor of a credit, the creditor of a debit. A returned payment keeps the roles of the original, though, which
// puts the account's holder in that place, or nobody.
Counterpart counterpart_in(XmlElement payment, Direction direction, bool returned, const StatementAccount& account) {
  const bool incoming = direction == Direction::credit;
  Counterpart expected = party_in(payment, incoming ? debtor : creditor);
  if (is_named(expected) ? !is_holder(expected, account) : !returned) return expected;
  Counterpart opposite = party_in(payment, incoming ? creditor : debtor);
  if (is_named(opposite) && !is_holder(opposite, account)) return opposite;
  return expected;
}

// Outside direct debits, the same elements hold tax and customer numbers.
std::string creditor_id_in(XmlElement payment, bool has_mandate) {
  const XmlElement id = unwrapped(payment["RltdPties"]["Cdtr"])["Id"];
  const XmlElement other = id["PrvtId"].otherwise(id["OrgId"])["Othr"];
  return has_mandate || code_of(other["SchmeNm"]) == "SEPA" ? clean_reference(other["Id"].text()) : std::string();
}

std::string unstructured_text(XmlElement remittance) {
  // A full element was cut off wherever it stood, perhaps inside an invoice number.
  constexpr std::size_t full_length = 140;
  std::string joined;
  for (const XmlElement element : remittance.children("Ustrd")) {
    const std::string text = element.text();
    joined += text;
    if (text.size() < full_length || count_code_points(text) != full_length) joined += ' ';
  }
  return clean_reference(joined);
}

std::string purpose_in(XmlElement payment) {
  const XmlElement remittance = payment["RmtInf"];
  std::string purpose = unstructured_text(remittance);
  for (const XmlElement structured : remittance.children("Strd")) {
    for (const XmlElement document : structured.children("RfrdDocInf")) add_words(purpose, document["Nb"].text());
    add_words(purpose, clean_reference(structured["CdtrRefInf"]["Ref"].text()));
    for (const XmlElement note : structured.children("AddtlRmtInf")) add_words(purpose, note.text());
  }
  if (purpose.empty()) purpose = text_of(payment["AddtlTxInf"]);
  if (purpose.empty()) purpose = text_of(payment["RtrInf"]["AddtlInf"]);
  return purpose;
}

Result<std::optional<std::int64_t>> amount_in(XmlElement payment, std::size_t line, Currency currency,
                                              Direction direction) {
  const XmlElement amounts = payment["AmtDtls"];
  for (const XmlElement holder : {payment, amounts["TxAmt"], amounts["CntrValAmt"], amounts["InstdAmt"]}) {
    const XmlElement element = holder["Amt"];
    if (!element || Currency::parse(element.attribute("Ccy")).value_or(currency) != currency) continue;
    return signed_amount(TRY(read_amount(element, line, currency)), direction, line);
  }
  return std::nullopt;
}

}  // namespace

Result<Payment> read_payment(XmlElement element, std::size_t line, const Booking& booking) {
  const XmlElement mark = element["CdtDbtInd"];
  const Direction direction = mark ? TRY(read_direction(mark, line)) : booking.direction;
  const XmlElement references = element["Refs"];

  Payment payment;
  auto& [amount, counterpart, details] = payment;
  amount = TRY(amount_in(element, line, booking.currency, direction));
  details.type = transaction_code(element["BkTxCd"]);
  details.purpose = purpose_in(element);
  details.end_to_end_reference = clean_reference(references["EndToEndId"].text());
  details.customer_reference = clean_reference(references["PmtInfId"].otherwise(references["InstrId"]).text());
  details.sepa_purpose_code = text_of(element["Purp"]["Cd"]);
  details.original = original_amount(element["AmtDtls"], booking);
  details.reversal = booking.reversal || element["RtrInf"];
  counterpart = counterpart_in(element, direction, details.reversal, *booking.account);
  counterpart.mandate_reference = clean_reference(references["MndtId"].text());
  counterpart.creditor_id = creditor_id_in(element, !counterpart.mandate_reference.empty());

  TRY(check_lengths(line, {details.purpose, details.end_to_end_reference, details.sepa_purpose_code, counterpart.name,
                           counterpart.iban, counterpart.bic, counterpart.bank_name, counterpart.mandate_reference,
                           counterpart.creditor_id, counterpart.ultimate_name}));
  return payment;
}

std::optional<ForeignAmount> original_amount(XmlElement amounts, const Booking& booking) {
  for (const XmlElement element : {amounts["InstdAmt"]["Amt"], amounts["TxAmt"]["Amt"]}) {
    const auto currency = Currency::parse(element.attribute("Ccy"));
    if (!currency || *currency == booking.currency) continue;
    if (const auto magnitude = parse_magnitude(text_of(element), '.', *currency))
      return ForeignAmount{.minor = booking.direction == Direction::debit ? -*magnitude : *magnitude,
                           .currency = *currency};
  }
  return std::nullopt;
}

std::string transaction_code(XmlElement element) {
  const XmlElement domain = element["Domn"];
  if (!domain) return text_of(element["Prtry"]["Cd"]);
  const XmlElement family = domain["Fmly"];
  return concat(text_of(domain["Cd"]), '/', text_of(family["Cd"]), '/', text_of(family["SubFmlyCd"]));
}

}  // namespace portico::banking::camt
