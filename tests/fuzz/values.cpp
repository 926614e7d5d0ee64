// The small parsers. What one accepts and writes again must read as the same value.
#include <string>

#include "shared/eml.hpp"
#include "shared/http.hpp"
#include "shared/iban.hpp"
#include "shared/json/json.hpp"
#include "shared/json/writer.hpp"
#include "shared/money.hpp"
#include "shared/schema/binary.hpp"
#include "shared/text/fold.hpp"
#include "shared/text/search.hpp"
#include "shared/text/terms.hpp"
#include "shared/text/utf8.hpp"
#include "shared/zone.hpp"
#include "tests/fuzz/targets.hpp"
#include "worker/identity/user.hpp"
#include "worker/oauth/uri.hpp"
#include "worker/packs/banking/formats/csv/spelling.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"
#include "worker/packs/projects/week.hpp"

namespace portico::fuzz {
namespace {

void read_times(std::string_view text) {
  if (const auto date = parse_date(text)) expect(to_text(*date) == text, "a date has one spelling");
  if (const auto instant = parse_instant(text)) {
    expect(parse_instant(to_text(*instant)) == instant, "an instant can be written and read", to_text(*instant));
  }
  if (const auto clock = parse_clock(text)) expect(parse_clock(to_clock(*clock)).has_value(), "a time can be read");
  const auto zone = Zone::find(text, "zone").value_or(Zone::known("Europe/Berlin"));
  if (const auto instant = zone.parse(text, "time")) expect_utf8(zone.to_text(*instant));
  if (const auto monday = projects::read_week(text, Date())) expect_utf8(projects::week_of(*monday));
  std::ignore = banking::csv::WrittenDate::parse(text, std::nullopt);
}

void read_amounts(std::string_view text) {
  for (const std::uint8_t decimals : {std::uint8_t{0}, std::uint8_t{2}, Money::most_decimals}) {
    if (const auto money = Money::parse(text, decimals)) {
      expect(Money::parse(to_text(*money), decimals) == money, "an amount can be written and read");
    }
  }
  if (const auto written = banking::csv::WrittenAmount::parse(text)) {
    std::ignore = written->minor_units(written->decimal_mark().value_or(banking::DecimalMark{}), Currency());
  }
  std::ignore = has_valid_checksum(text);
  std::ignore = german_account_number(text);
}

void read_addresses(std::string_view text, std::string_view other) {
  if (const auto form = parse_form(text)) {
    for (const auto& [name, value] : *form) expect_utf8(name + value);
  }
  expect(find_value(parse_form("a=" + percent_encode(text)).value_or(NamedValues()), "a") == text,
         "a form's value can be written and read");
  if (oauth::is_safe_redirect(text)) expect(oauth::redirect_matches(text, text), "an address matches itself");
  std::ignore = oauth::redirect_matches(text, other);
  std::ignore = oauth::is_within_domains(text, std::array{std::string(other)});
  std::ignore = oauth::is_document_url(text);
  std::ignore = oauth::is_public_name(text);
  std::ignore = is_media_type(media_type(text));
  std::ignore = read_email(text, "email");
}

void search(std::string_view text, std::string_view query) {
  FoldedText folded;
  folded.add_field(text);
  if (const FoldedText term(query); !term.letters().empty()) {
    std::ignore = find_term(folded.view(), term.view());
    std::ignore = NearMatcher(term.letters()).edits(folded.view(), 2);
  }
  expect_utf8(snippet(text, telling_terms_of(query), 40));
}

void read_structures(std::string_view bytes) {
  if (const auto json = Json::parse(bytes)) {
    expect(Json::parse(json->dump()).has_value(), "JSON can be written and read");
  } else {
    expect_utf8(json.error().message);
  }
  if (const auto record = unpack<projects::Invoice>(bytes)) {
    const auto packed = pack(*record);
    expect(unpack<projects::Invoice>(packed).transform(pack<projects::Invoice>) == packed, "a record can be stored");
  }
}

}  // namespace

void fuzz_values(std::string_view input) {
  expect_utf8(quote(input));
  read_structures(input);
  // Every way in checks that first.
  if (find_invalid_utf8(input)) return;
  expect(Json::parse(JsonWriter().value(input).take()).value_or(Json()).text() == input, "a text stays as it is");
  const auto text = take_until(input, "\n\n");
  read_times(text);
  read_amounts(text);
  read_addresses(text, input);
  if (!input.empty()) search(text, input);
}

}  // namespace portico::fuzz
