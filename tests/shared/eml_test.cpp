#include "shared/eml.hpp"

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

const Instant monday = *parse_instant("2027-01-04T09:30:00Z");

TEST_CASE("a plain draft is marked as unsent") {
  CHECK(to_eml({"mina@example.com", "omar@example.com", "Our offer", "Hello\nOmar", monday}) ==
        "X-Unsent: 1\r\nX-Uniform-Type-Identifier: com.apple.mail-draft\r\nFrom: mina@example.com\r\n"
        "To: omar@example.com\r\nDate: Mon, 04 Jan 2027 09:30:00 +0000\r\nSubject: Our offer\r\nMIME-Version: 1.0\r\n"
        "Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\nSGVsbG8NCk9tYXI=\r\n");
}

TEST_CASE("no text adds a header, a recipient or a part, and no line is too long") {
  const auto stray = "x\r\nBcc: eve@example.com\r\n\r\n--=_part\r\n" + std::string(300, 'y');
  const auto file = to_eml({stray, "eve,omar@example.com", stray, stray, monday, {{stray, stray, stray}}});
  CHECK_FALSE(file.contains("Bcc:"));
  CHECK_FALSE(file.contains("To:"));
  int delimiters = 0;
  for (const auto line : split(file, '\n')) {
    CHECK(line.size() <= 79);
    delimiters += line.starts_with("--") ? 1 : 0;
  }
  CHECK(delimiters == 3);
}

}  // namespace
}  // namespace portico
