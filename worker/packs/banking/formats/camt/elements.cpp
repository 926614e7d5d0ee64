#include "worker/packs/banking/formats/camt/elements.hpp"

#include "shared/text/ascii.hpp"
#include "shared/text/lines.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::camt {

std::string text_of(XmlElement element) { return element ? clean_text(element.text()) : std::string(); }

std::string code_of(XmlElement element) {
  return upper_case(text_of(element["Cd"].otherwise(element["Prtry"]).otherwise(element)));
}

std::string account_identifier(XmlElement account) {
  const XmlElement id = account["Id"];
  return clean_identifier(id["IBAN"].otherwise(id["Othr"]["Id"]).text());
}

std::string bic_of(XmlElement institution) {
  return clean_identifier(institution["BICFI"].otherwise(institution["BIC"]).text());
}

Result<Amount> read_amount(XmlElement element, std::size_t line, std::optional<Currency> usual_currency) {
  const std::string code = clean_text(element.attribute("Ccy"));
  const auto currency = code.empty() ? usual_currency : Currency::parse(code);
  if (!currency) return fail_at(line, "the amount's currency (Ccy) is ", quote(code), "; expected a code such as EUR");

  const std::string text = text_of(element);
  const bool has_minus = text.starts_with('-');
  const auto magnitude = parse_magnitude(std::string_view(text).substr(has_minus ? 1 : 0), '.', *currency);
  if (!magnitude)
    return fail_at(line, quote(text), " is not an amount in ", currency->code(), "; expected a number such as 1234.50");
  return Amount{.magnitude = *magnitude, .currency = *currency, .has_minus = has_minus};
}

Result<Direction> read_direction(XmlElement element, std::size_t line) {
  const std::string mark = text_of(element);
  if (equal_ignoring_case(mark, "CRDT")) return Direction::credit;
  if (equal_ignoring_case(mark, "DBIT")) return Direction::debit;
  return fail_at(line, "the debit/credit mark (CdtDbtInd) is ", quote(mark), "; expected CRDT or DBIT");
}

Result<std::int64_t> signed_amount(Amount amount, Direction direction, std::size_t line) {
  if (direction == Direction::debit) return -amount.magnitude;
  if (amount.has_minus && amount.magnitude != 0) return fail_at(line, "a negative amount is marked as a credit (CRDT)");
  return amount.magnitude;
}

Result<std::optional<Date>> read_date(XmlElement element, std::size_t line) {
  const std::string whole = text_of(element["Dt"].otherwise(element["DtTm"]).otherwise(element));
  if (whole.empty()) return std::nullopt;
  const std::string_view text = whole;
  constexpr std::size_t length = std::string_view("2026-09-02").size();
  if (text.size() >= length && text[4] == '-' && text[7] == '-' && (text.size() == length || !is_digit(text[length])))
    if (const auto date = make_bank_date(text.substr(0, 4), text.substr(5, 2), text.substr(8, 2))) return date;
  return fail_at(line, quote(text), " is not a date; expected one such as 2026-09-02");
}

Result<> check_lengths(std::size_t line, std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts)
    if (text.size() > most_text_bytes)
      return fail_at(line, "the text ", quote(text), " is longer than ", most_text_bytes / 1024, " KB");
  return {};
}

}  // namespace portico::banking::camt
