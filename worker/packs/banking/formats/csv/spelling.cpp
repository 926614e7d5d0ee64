#include "worker/packs/banking/formats/csv/spelling.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/fold.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::csv {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_value = 64;

constexpr std::pair<std::string_view, std::string_view> currency_symbols[]{{"€", "EUR"}, {"$", "USD"}, {"£", "GBP"}};

template <class Predicate>
std::string_view take_while(std::string_view& text, Predicate fits) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, fits));
  text.remove_prefix(taken.size());
  return taken;
}

bool take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found = std::ranges::find_if(prefixes, [&](std::string_view each) { return text.starts_with(each); });
  if (found != prefixes.end()) text.remove_prefix(found->size());
  return found != prefixes.end();
}

bool take_blank(std::string_view& text) { return take_any(text, {" ", "\u00A0", "\u202F", "\u2009", {"\0", 1}}); }

// Takes digits with their marks. A blank or an apostrophe may only stand before a group of three.
void take_number(std::string_view& text, WrittenAmount& amount) {
  for (;;) {
    amount.digits += take_while(text, [](char c) { return is_digit(c) || c == '.' || c == ','; });
    std::string_view ahead = text;
    if (!is_digits(amount.digits) || !(take_blank(ahead) || take_any(ahead, {"'", "’"}))) break;
    if (std::string_view group = ahead; take_while(group, is_digit).size() != 3) break;
    text = ahead;
  }
  std::string_view ahead = text;
  if (!take_any(ahead, {"e", "E"})) return;
  const int sign = ahead.starts_with('-') ? -1 : 1;
  take_any(ahead, {"-", "+"});
  // A spreadsheet that shows more has rounded the number.
  constexpr int largest_exponent = 8;
  const auto exponent = parse_integer(take_while(ahead, is_digit));
  if (!exponent || *exponent > largest_exponent) return;
  amount.exponent = sign * static_cast<int>(*exponent);
  text = ahead;
}

// `12.345.678`, or no grouping at all.
bool is_well_grouped(std::string_view whole, char mark) {
  if (!whole.contains(mark)) return true;
  for (std::size_t at = 0; at < whole.size(); ++at)
    if ((whole[at] == mark) != ((whole.size() - at) % 4 == 0)) return false;
  return whole.front() != mark && whole.front() != '0';
}

std::optional<int> month_named(std::string_view word) {
  constexpr std::string_view months[]{"jan januar january jaenner jaen",
                                      "feb februar february",
                                      "mar march maer maerz mrz",
                                      "apr april",
                                      "mai may",
                                      "jun juni june",
                                      "jul juli july",
                                      "aug august",
                                      "sep sept september",
                                      "okt oct oktober october",
                                      "nov november",
                                      "dez dec dezember december"};
  const FoldedText folded(word);
  for (int month = 1; const std::string_view names : months) {
    if (is_among(folded.letters(), names)) return month;
    ++month;
  }
  return std::nullopt;
}

std::optional<Date> date_from(std::string_view year, std::string_view month, std::string_view day) {
  if (month.size() > 2 || day.size() > 2) return std::nullopt;
  if (year.size() == 2) return make_bank_date(concat(year >= "80" ? "19" : "20", year), month, day);
  if (year.size() != 4 || year < "1900" || year >= "2200") return std::nullopt;
  return make_bank_date(year, month, day);
}

std::optional<WrittenDate> plain(std::optional<Date> date) {
  return date.transform([](Date day) { return WrittenDate{{day, day, day}}; });
}

}  // namespace

std::optional<Currency> known_currency(std::string_view text) {
  for (const auto& [symbol, code] : currency_symbols)
    if (text == symbol) return Currency::parse(code);
  constexpr std::string_view codes =
      "eur usd gbp chf aed aud bgn bhd brl cad cny czk dkk hkd huf ils inr isk jpy krw kwd mxn nok nzd pln ron rsd rub "
      "sar sek sgd thb try uah zar";
  if (equal_ignoring_case(text, "euro")) return Currency();
  return is_among(lower_case(text), codes) ? Currency::parse(text) : std::nullopt;
}

int sign_of_word(std::string_view text) {
  const std::string word = lower_case(text.substr(0, longest_value));
  if (is_among(word, "s d - soll dr db dbit debit debet af ausgang ausgabe belastung out")) return -1;
  return is_among(word, "h c + haben cr crdt credit bij eingang einnahme in") ? 1 : 0;
}

std::optional<WrittenAmount> WrittenAmount::parse(std::string_view text) {
  if (text.size() > longest_value) return std::nullopt;
  WrittenAmount amount;
  int signs = 0;
  const auto add_sign = [&](int sign) {
    amount.negative = sign < 0;
    ++signs;
  };
  if (text.starts_with('(') && text.contains(')')) add_sign(-1);
  const bool is_bracketed = amount.negative;

  while (!text.empty()) {
    const std::string_view before = text;
    if (take_blank(text) || (is_bracketed && take_any(text, {"(", ")"}))) continue;
    if (take_any(text, {"-", "−", "–", "+"})) {
      add_sign(before.starts_with('+') ? 1 : -1);
    } else if (take_any(text, {"€", "$", "£"}) || !take_while(text, is_letter).empty()) {
      const std::string_view word = before.substr(0, before.size() - text.size());
      if (const int sign = sign_of_word(word)) {
        add_sign(sign);
      } else if (!amount.currency && known_currency(word)) {
        amount.currency = known_currency(word);
      } else {
        return std::nullopt;
      }
    } else {
      if (amount.digits.empty()) take_number(text, amount);
      if (text.size() == before.size()) return std::nullopt;
    }
  }
  if (signs > 1 || std::ranges::none_of(amount.digits, is_digit)) return std::nullopt;
  return amount;
}

bool WrittenAmount::is_ambiguous() const {
  const std::size_t mark = digits.find_first_of(".,");
  return exponent == 0 && mark >= 1 && mark <= 3 && digits.front() != '0' && digits.size() == mark + 4 &&
         is_digits(digits.substr(mark + 1));
}

std::optional<DecimalMark> WrittenAmount::decimal_mark() const {
  const std::size_t last = digits.find_last_of(".,");
  if (last == npos || is_ambiguous()) return std::nullopt;
  const bool is_grouping = digits.find(digits[last]) != last;
  return (digits[last] == ',') == is_grouping ? DecimalMark::point : DecimalMark::comma;
}

std::optional<std::int64_t> WrittenAmount::minor_units(DecimalMark usual, Currency unit) const {
  const auto [mark, grouping] =
      decimal_mark().value_or(usual) == DecimalMark::comma ? std::pair(',', '.') : std::pair('.', ',');
  std::string whole = digits.substr(0, digits.find(mark));
  const std::string fraction = digits.substr(std::min(whole.size() + 1, digits.size()));
  if (!is_well_grouped(whole, grouping)) return std::nullopt;
  std::erase(whole, grouping);

  const std::string zeros(std::abs(exponent), '0');
  std::string number = concat(zeros, whole, fraction, zeros);
  number.insert(zeros.size() + whole.size() + exponent, 1, '.');
  return Money::parse(number, unit.decimals()).transform([&](Money money) {
    return negative ? -money.minor : money.minor;
  });
}

std::optional<WrittenDate> WrittenDate::parse(std::string_view text, std::optional<DateOrder> order) {
  if (text.size() > longest_value) return std::nullopt;
  const auto is_separator = [](char c) { return std::string_view("./-, ").contains(c); };
  const auto take_part = [&] {
    const std::string_view digits = take_while(text, is_digit);
    return digits.empty() ? take_while(text, [&](char c) { return !is_digit(c) && !is_separator(c); }) : digits;
  };
  // A time of day may follow.
  const auto is_at_end = [&] { return text.empty() || std::string_view(" T,").contains(text.front()); };

  const std::string_view a = take_part();
  if (a.size() == 8 && is_digits(a) && is_at_end())
    return plain(date_from(a.substr(0, 4), a.substr(4, 2), a.substr(6)));
  const std::string_view separator = take_while(text, is_separator);
  const std::string_view b = take_part();
  take_while(text, is_separator);
  const std::string_view c = take_part();
  if (!is_digits(c) || !is_at_end()) return std::nullopt;

  if (!is_digits(a)) return plain(date_from(c, concat(month_named(a).value_or(0)), b));
  if (!is_digits(b)) {
    const std::string month = concat(month_named(b).value_or(0));
    return plain(a.size() == 4 ? date_from(a, month, c) : date_from(c, month, a));
  }
  if (a.size() == 4) return plain(date_from(a, b, c));

  const WrittenDate date{{date_from(c, b, a), date_from(c, a, b), date_from(a, b, c)}};
  if (order) return plain(date.readings[std::to_underlying(*order)]);
  // Whoever writes points writes the day first, and a short year comes first only before hyphens.
  if (separator.starts_with('.')) return plain(date.readings[0]);
  const WrittenDate usual{{date.readings[0], date.readings[1], separator == "-" ? date.readings[2] : std::nullopt}};
  return usual.readings == WrittenDate().readings ? std::nullopt : std::optional(usual);
}

std::string account_identifier(std::string_view cell) {
  std::string identifier = clean_identifier(cell);
  std::string_view number = identifier;
  if (number.ends_with(".0") || number.ends_with(",0")) number.remove_suffix(2);
  std::string digits;
  for (std::size_t at = 0; at < number.size(); ++at) {
    const bool is_grouping = (number.size() - at) % 4 == 0 && (number[at] == '.' || number[at] == ',');
    if (!is_grouping) digits += number[at];
  }
  return is_digits(digits) ? digits : identifier;
}

}  // namespace portico::banking::csv
