#include <fstream>
#include <iterator>
#include <numeric>
#include <random>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "shared/text/utf8.hpp"
#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

std::string in_latin1(std::string_view text) {
  return replaced(replaced(replaced(replaced(text, "ä", "\xE4"), "ö", "\xF6"), "ü", "\xFC"), "é", "\xE9");
}

std::string in_utf16(std::string_view text) {
  std::string out = "\xFF\xFE";
  for (const char letter : in_latin1(text)) out.append({letter, '\0'});
  return out;
}

std::string contents_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_CASE("A statement means the same however it was saved") {
  for (const std::string_view clean : {bakery_mt940, bakery_camt, bakery_csv, bakery_ofx}) {
    const std::string expected = Reading(clean).summary();
    for (const std::string_view line_end : {"\r\n", "\r", "\r\r\n", "\n\n", "  \n", "\t\n"})
      CHECK(Reading(replaced(clean, "\n", line_end)).summary() == expected);
    for (const std::string_view start : {"\uFEFF", "\n", "Export vom 5. März\n\n"})
      CHECK(Reading(concat(start, clean)).summary() == expected);
    CHECK(Reading(clean.substr(0, clean.size() - 1)).summary() == expected);
    CHECK(Reading(replaced(clean, "Brötchen ", "Brötchen\u00A0")).summary() == expected);
    CHECK(Reading(in_latin1(clean)).summary() == expected);
    CHECK(Reading(in_utf16(clean)).summary() == expected);
    CHECK(Reading(concat(clean, "\uFEFF", clean)).amounts() == Amounts{23800, -5990, 23800, -5990});
  }
}

TEST_CASE("MT940 means the same in a SWIFT envelope and with Btx line ends") {
  const std::string expected = Reading(bakery_mt940).summary();
  CHECK(Reading("\x01{1:F01BANKDEFFAXXX}{2:O940}{4:" + replaced(bakery_mt940, "\n-\n", "\n-}{5:}\x03")).summary() ==
        expected);
  CHECK(Reading(replaced(bakery_mt940, "\n", "@@")).summary() == expected);
}

TEST_CASE("A long file is read right wherever its pieces end") {
  for (const std::string& one : {replaced(bakery_mt940, "\n", "\r\n"), replaced(bakery_mt940, "\n", "@@"),
                                 std::string(bakery_camt), std::string(bakery_ofx)}) {
    const std::size_t copies = (64UZ * 1024 / one.size()) + 1;
    const std::string file = repeated(one, copies);
    const std::string expected = Reading(file).summary();
    CHECK(Reading(file).entries.size() == 2 * copies);
    for (std::size_t shift = 1; shift < 8; ++shift) CHECK(Reading(repeated(" ", shift) + file).summary() == expected);
  }
}

TEST_CASE("An interrupted download is never taken for a whole statement") {
  for (const auto& [whole, last] :
       {std::pair(bakery_mt940, "1178,"), std::pair(bakery_camt, "</Document>"), std::pair(bakery_ofx, "</OFX>")}) {
    const std::size_t needed = whole.find(last) + std::string_view(last).size();
    for (std::size_t length = 0; length < needed; ++length) CHECK(Reading(whole.substr(0, length)).error != "");
  }
}

TEST_CASE("Someone who uploads the wrong file learns what it is and what to send") {
  constexpr std::pair<std::string_view, std::string_view> uploads[]{
      {"", "is empty"},
      {"\uFEFF\r\n", "is empty"},
      {"%PDF-1.7", "a PDF"},
      {"<!DOCTYPE html><html><body>Log in", "a web page"},
      {"<Document><CstmrCdtTrfInitn/></Document>", "pain.001"},
      {"OFXHEADER:100\n<OFX></OFX>", "is OFX, but holds no statement"},
      {"<invoice/>", "is XML, but holds no statement"},
      {":20:X\n:25:1\n:34F:EUR0,\n:61:260102C1,NTRF\n", "MT942"},
      {"Dear customer", "no known format"},
  };
  for (const auto& [file, finding] : uploads) {
    const std::string error = Reading(file).error;
    CAPTURE(error);
    CHECK(error.contains(finding));
    CHECK(error.contains("MT940"));
  }
}

TEST_CASE("A broken letter costs no payment, but is reported") {
  const Reading reading("\uFEFF" + repeated(bakery_mt940, 4) + replaced(bakery_mt940, "danke", "d\xE4nke"));
  CHECK(reading.at(8).details.purpose == "Brötchen RE-2026-1042 d\uFFFDnke");
  CHECK(reading.warnings ==
        std::vector<std::string>{
            "line 59: bytes that are not UTF-8 text were read as \uFFFD, here and perhaps further on"});
}

TEST_CASE("Randomly damaged statements give valid text or an error, and never a crash") {
  constexpr std::string_view scraps[]{
      "<", ">",    "/",       "\"",     "&#", "\n", "?", "?3", ":61:", ":86:", ":NS:", "<!--",       "<![CDATA[",
      "ä", "\xFF", {"\0", 1}, "/NAME/", "9",  ";",  ",", ".",  "-",    "E-8",  "(",    "&#x110000;", "Saldo"};
  std::mt19937 random(2026);
  const std::string zip = zipped({{"a.csv", std::string(bakery_csv)}, {"b.txt", "x"}});
  const std::string_view wholes[]{bakery_mt940, bakery_camt, bakery_csv, bakery_ofx, zip};
  for (std::size_t round = 0; round < 1500; ++round) {
    std::string file(wholes[round % std::size(wholes)]);
    for (auto edits = 1 + (random() % 3); edits > 0; --edits) {
      const std::size_t at = random() % file.size();
      const std::size_t length = random() % 8;
      file.replace(at, length, scraps[random() % std::size(scraps)]);
    }
    CHECK(!find_invalid_utf8(Reading(file).summary()));
  }
}

TEST_CASE("Real banks' statements, where they are at hand, give their known count and sum") {
  const std::string folder = "../shared/statements/";
  const auto expected = nlohmann::json::parse(contents_of(folder + "expected.json"), nullptr, false);
  if (!expected.is_object()) return;
  for (const auto& sample : expected.items()) {
    CAPTURE(sample.key());
    const Reading reading(contents_of(folder + sample.key()));
    const Amounts amounts = reading.amounts();
    CHECK(reading.error == "");
    CHECK(amounts.size() == sample.value().value("count", 0UZ));
    CHECK(std::reduce(amounts.begin(), amounts.end()) == sample.value().value("sum_cents", std::int64_t{0}));
  }
}

}  // namespace
}  // namespace portico::banking::test
