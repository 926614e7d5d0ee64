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
  CHECK(decoded("J\xF6rg 5 \x80") == "Jörg 5 €");
  CHECK(decoded("\xFF\xFEJ\0\xF6\0r\0g\0"sv) == "Jörg");
  CHECK(decoded("\xFE\xFF\0J\0\xF6\0r\0g"sv) == "Jörg");
  CHECK(decoded("J\0\xF6\0r\0g\0 \0K\0r\0u\0g\0"sv) == "Jörg Krug");
}

TEST_CASE("One umlaut is enough, in prose or at the end of a large file") {
  constexpr std::string_view prose =
      "Wir danken für den Auftrag und senden die Rechnung mit der Lieferung an den Kunden";
  CHECK(decoded(prose) == prose);
  const std::string numbers(200'000, '7');
  CHECK(decoded(numbers + "Jörg") == numbers + "Jörg");
  CHECK(decoded(numbers + "J\xF6rg") == numbers + "Jörg");
}

TEST_CASE("A letter or a line end that straddles two pieces stays one") {
  const std::string almost_a_piece((64 * 1024) - 1, '7');
  CHECK(decoded(almost_a_piece + "€") == almost_a_piece + "€");
  CHECK(decoded(almost_a_piece + "\r\na\rb\n") == almost_a_piece + "\na\nb\n");
}

}  // namespace
}  // namespace portico
