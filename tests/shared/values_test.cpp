#include <limits>

#include <doctest/doctest.h>

#include "shared/http.hpp"
#include "shared/json/json.hpp"
#include "shared/money.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "shared/time.hpp"

namespace portico {
namespace {

template <class T>
std::string shown(const std::optional<T>& value) {
  return value ? to_text(*value) : "none";
}

std::string complaint(std::string_view text) {
  const auto parsed = Json::parse(text);
  return parsed ? "" : parsed.error().message;
}

TEST_CASE("amounts are read exactly or not at all") {
  CHECK(shown(Money::parse("-1234.5", 2)) == "-1234.50");
  CHECK(shown(Money::parse("300,", 2)) == "300.00");
  CHECK(shown(Money::parse("+,05", 2)) == "0.05");
  CHECK(shown(Money::parse("-0", 2)) == "0.00");
  CHECK(shown(Money::parse("0012.000", 0)) == "12");
  CHECK(shown(Money::parse("999999999999.9999", 4)) == "999999999999.9999");
  for (const auto* text : {"", "-", ".", "1.005", "1.234,56", "1e3", " 1", "--1", "1000000000000"}) {
    CHECK_MESSAGE(!Money::parse(text, 2), text);
  }
  CHECK(to_text(Money{std::numeric_limits<std::int64_t>::min()}) == "-92233720368547758.08");
  CHECK(Money{1230, 2} == Money{12'300, 3});
  CHECK(Money{13, 0} > Money{12'999, 3});
  CHECK(Currency::parse("jpy").value_or(Currency{}).decimals() == 0);
  CHECK(Currency::parse("KWD").value_or(Currency{}).decimals() == 3);
}

TEST_CASE("times are read with their zone and written in UTC") {
  CHECK(shown(parse_instant("2026-09-02")) == "2026-09-02T00:00:00.000Z");
  CHECK(shown(parse_instant("2026-09-02 14:30")) == "2026-09-02T14:30:00.000Z");
  CHECK(shown(parse_instant("2026-03-01T00:30:00.25+0530")) == "2026-02-28T19:00:00.250Z");
  CHECK(shown(parse_instant("1969-12-31T18:59:59.999999-05")) == "1969-12-31T23:59:59.999Z");
  for (const auto* text : {"", "2026-9-2", "2100-02-29", "0000-01-01", "2026-09-02Z", "2026-09-02T", "2026-09-02T24:00",
                           "2026-09-02T10:00:00.", "2026-09-02T10:00+02:", "2026-09-02T10:00Zulu"}) {
    CHECK_MESSAGE(!parse_instant(text), text);
  }
}

TEST_CASE("a time that its zone moves out of the years 1 to 9999 is refused, since it could not be written") {
  CHECK(shown(parse_instant("9999-12-31T23:59:59.999Z")) == "9999-12-31T23:59:59.999Z");
  CHECK(shown(parse_instant("9999-12-31T23:00-01:00")) == "none");
  CHECK(shown(parse_instant("0001-01-01T00:59+01:00")) == "none");
}

TEST_CASE("broken or outsized JSON is refused with the cause") {
  CHECK(complaint(R"({"a":tru})") == "invalid JSON at byte 9");
  CHECK(complaint(R"({"a":)") == "invalid JSON: the text ends too early");
  CHECK(complaint("\"\xed\xa0\x80\"") == "invalid UTF-8 at byte 2");
  CHECK(complaint(std::string_view("1\0x", 3)) == "invalid JSON: a NUL character at byte 2");
  for (const auto* text : {R"("\ud800")", "1e999", "[1,]", "\"\\"}) CHECK(complaint(text).starts_with("invalid JSON"));

  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  CHECK(complaint(nested(64)) == "");
  CHECK(complaint(nested(65)) == "the JSON is nested more than 64 levels deep");
  CHECK(complaint(concat(R"("\")", nested(65), '"')) == "");
  CHECK(complaint(concat('[', join(std::vector<std::string_view>(100'001, "1"), ","), ']')) ==
        "the JSON has more than 100000 values");
}

TEST_CASE("a form is decoded as browsers do, and must be UTF-8") {
  const NamedValues expected{{"a", "x y+ü"}, {"b", ""}, {"c", "100%"}, {"d", "=%-1"}};
  CHECK(parse_form("a=x+y%2B%C3%bc&&b&c=100%&d==%-1") == expected);
  CHECK(parse_form("a=" + percent_encode("ü &=+%/")) == NamedValues{{"a", "ü &=+%/"}});
  CHECK(!parse_form("a=%ff"));
}

TEST_CASE("joining keeps empty pieces, and quoting makes any input fit for a message") {
  CHECK(join(std::vector{"", "", "a", ""}, ";") == ";;a;");
  CHECK(quote("a\n\xff") == "\"a ?\"");
  CHECK(quote(std::string(59, 'a') + "üü") == concat('"', std::string(59, 'a'), "…\""));
}

}  // namespace
}  // namespace portico
