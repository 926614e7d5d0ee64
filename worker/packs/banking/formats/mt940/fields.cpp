#include "worker/packs/banking/formats/mt940/fields.hpp"

#include <algorithm>
#include <chrono>
#include <string>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::mt940 {
namespace {

// Each of these takes something off the front of the text.

std::string_view take(std::string_view& text, std::size_t bytes) {
  const std::string_view front = text.substr(0, bytes);
  text.remove_prefix(front.size());
  return front;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  return text.starts_with(prefix) && !take(text, prefix.size()).empty();
}

std::string_view take_number(std::string_view& text) { return take(text, text.find_first_not_of("0123456789,.")); }

Result<Date> take_date(std::string_view& text, std::size_t line) {
  const std::string_view digits = take(text, 6);
  if (digits.size() == 6) {
    const std::string year = concat(digits[0] >= '8' ? "19" : "20", digits.substr(0, 2));
    if (const auto date = make_bank_date(year, digits.substr(2, 2), digits.substr(4))) return *date;
  }
  return fail_at(line, quote(digits), " is not a date; expected YYMMDD");
}

// The booking date has no year. It takes the one that brings it closest to the value date.
Result<Date> take_booking_date(std::string_view& text, Date value_date, std::size_t line) {
  if (take_prefix(text, "    ") || take_prefix(text, "0000") || text.empty() || !is_digit(text[0])) return value_date;

  const std::string_view digits = take(text, 4);
  const int value_year = static_cast<int>(std::chrono::year_month_day(value_date).year());
  for (const int year : {value_year, value_year + 1, value_year - 1}) {
    constexpr std::chrono::days half_year{183};
    if (digits.size() < 4) break;
    const auto date = make_bank_date(concat(year), digits.substr(0, 2), digits.substr(2));
    if (date && std::chrono::abs(*date - value_date) <= half_year) return *date;
  }
  return fail_at(line, quote(digits), " is not a booking date; expected MMDD");
}

// Such as `NTRF` or `S051`. Checking it shows that the amount before it was read to its end.
bool is_transaction_type(std::string_view text) {
  return text.empty() || (std::string_view("NFS").contains(text[0]) &&
                          std::ranges::all_of(text, [](char c) { return is_alphanumeric(c) || c == ' '; }));
}

// The IBANs of Mauritius and the Seychelles end in a currency code of their own.
bool is_iban_with_currency(std::string_view text) {
  return (text.starts_with("MU") && text.size() == 30) || (text.starts_with("SC") && text.size() == 31);
}

}  // namespace

StatementAccount read_account(std::string_view text, Currency currency) {
  const std::string identifier = clean_identifier(text);
  auto pieces = split(identifier, '/');
  if (!pieces.empty() && pieces.back().ends_with(currency.code()) && !is_iban_with_currency(pieces.back())) {
    pieces.back().remove_suffix(currency.code().size());
    if (pieces.back().empty()) pieces.pop_back();
  }

  StatementAccount account;
  account.currency = currency;
  if (pieces.size() > 1) {
    (looks_like_bic(pieces.front()) ? account.bic : account.bank_code) = pieces.front();
    pieces.erase(pieces.begin());
  }
  const std::string number = join(pieces, "/");
  (looks_like_iban(number) ? account.iban : account.number) = number;
  return account;
}

Result<Balance> read_balance(std::string_view text, const Line& line, std::optional<Currency> usual_currency) {
  text = trim(text);
  const std::string_view mark = take(text, 1);
  if (mark != "C" && mark != "D")
    return fail_at(line.number, "the balance's debit/credit mark is ", quote(mark), "; expected C or D");
  const Date date = TRY(take_date(text, line.number));

  const auto currency = !text.empty() && is_letter(text[0]) ? Currency::parse(take(text, 3)) : usual_currency;
  if (!currency) return fail_at(line.number, "the balance has no currency code, such as EUR, after its date");

  // The end of the message may follow on the same line.
  const std::string_view amount = trim(text.substr(0, text.find_first_of("-\x03\x1A")));
  const auto magnitude = parse_magnitude(amount, ',', *currency);
  if (!magnitude)
    return fail_at(line.number, quote(text), " is not an amount in ", currency->code(),
                   "; expected one such as 1234,50");
  if (!line.ended && is_digits(text))
    return fail_at(line.number, "the file ends in the middle of a balance; download it again");
  return Balance{.date = date, .amount = mark == "D" ? -*magnitude : *magnitude, .currency = *currency};
}

Result<Entry> read_entry(std::string_view text, std::size_t line, Currency currency) {
  text = trim(text);
  Entry entry;
  entry.currency = currency;
  entry.value_date = TRY(take_date(text, line));
  entry.booking_date = TRY(take_booking_date(text, entry.value_date, line));

  const std::string_view mark = take(text, text.starts_with('R') ? 2 : 1);
  if (mark != "C" && mark != "D" && mark != "RC" && mark != "RD")
    return fail_at(line, "the debit/credit mark is ", quote(mark), "; expected C, D, RC or RD");
  entry.details.reversal = mark.starts_with('R');

  const std::string_view from_amount = text;
  if (!text.empty() && is_upper(text[0])) text.remove_prefix(1);  // The currency's third letter.
  const auto magnitude = parse_magnitude(take_number(text), ',', currency);
  text = trim(text);
  const std::string_view type = take(text, 4);
  if (!magnitude || !is_transaction_type(type))
    return fail_at(line, quote(from_amount), " does not start with an amount in ", currency.code(),
                   " and a transaction type, as in 1234,50NTRF");
  entry.amount = mark == "D" || mark == "RC" ? -*magnitude : *magnitude;
  entry.details.type = trim(type);

  // Some banks only say here which kind of reference `:86:` holds.
  constexpr std::string_view pointers[]{"KREF+", "EREF", "MARF", "PREF"};
  const std::string_view reference = trim(text.substr(0, text.find("//")));
  if (std::ranges::find(pointers, reference) == std::ranges::end(pointers) && !reference.starts_with("NONREF"))
    entry.details.customer_reference = clean_reference(reference);
  return entry;
}

std::optional<ForeignAmount> find_original_amount(std::string_view text, const Entry& entry) {
  constexpr std::string_view label = "/OCMT/";
  take(text, text.find(label));
  if (!take_prefix(text, label)) return std::nullopt;
  const auto currency = Currency::parse(take(text, 3));
  if (!currency || *currency == entry.currency) return std::nullopt;
  return parse_magnitude(take_number(text), ',', *currency).transform([&](std::int64_t magnitude) {
    return ForeignAmount{.minor = entry.amount < 0 ? -magnitude : magnitude, .currency = *currency};
  });
}

}  // namespace portico::banking::mt940
