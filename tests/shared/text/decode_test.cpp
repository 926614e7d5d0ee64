#include "shared/text/decode.hpp"

#include <doctest/doctest.h>

namespace portico {
namespace {

using namespace std::string_view_literals;

std::string decoded(std::string_view bytes) {
  MemoryFile file(bytes);
  auto reader = TextReader::open(file);
  if (!reader) return reader.error().message;
  std::string text;
  while (reader->append_to(text)) continue;
  return text;
}

TEST_CASE("A name reads the same in every usual encoding") {
  CHECK(decoded("Jörg 5 €") == "Jörg 5 €");
  CHECK(decoded("\uFEFFJörg 5 €") == "Jörg 5 €");
  CHECK(decoded("Rechnung von J\xF6rg, 5 \x80") == "Rechnung von Jörg, 5 €");
  CHECK(decoded("\xFF\xFEJ\0\xF6\0r\0g\0"sv) == "Jörg");
  CHECK(decoded("\xFE\xFF\0J\0\xF6\0r\0g"sv) == "Jörg");
  CHECK(decoded("J\0\xF6\0r\0g\0 \0K\0r\0u\0g\0"sv) == "Jörg Krug");
}

// Rows of a bank's export, all in ASCII, cut to this size.
std::string rows_of(std::size_t bytes) {
  std::string rows;
  while (rows.size() < bytes)
    rows += "02.03.2026;Stadtwerke;Lastschrift;Rechnung RE-2026-1042 vielen Dank;-59,90;EUR\n";
  return rows.substr(0, bytes);
}

TEST_CASE("One umlaut is enough, even at the end of a large file") {
  const std::string rows = rows_of(200'000);
  CHECK(decoded(rows + "Jörg") == rows + "Jörg");
  CHECK(decoded(rows + "J\xF6rg") == rows + "Jörg");
  CHECK(decoded("J\xF6rg" + rows + "\x80") == "Jörg" + rows + "€");
}

TEST_CASE("A letter or a line end that straddles two pieces stays one") {
  const std::string almost_a_piece = rows_of((64 * 1024) - 1);
  CHECK(decoded(almost_a_piece + "€") == almost_a_piece + "€");
  CHECK(decoded(almost_a_piece + "\r\na\rb\n") == almost_a_piece + "\na\nb\n");
}

}  // namespace
}  // namespace portico
