// On every host, because the writer has other instructions in wasm.
#include "shared/json/writer.hpp"

#include <random>

#include <doctest/doctest.h>

#include "shared/json/json.hpp"

namespace portico {
namespace {

TEST_SUITE_BEGIN("host");

TEST_CASE("any text that the writer writes is read back the same") {
  constexpr std::string_view rare[]{"\"", "\\", "ü", "€", "\x7F", "\n", "\x1F", {"\0", 1}};
  std::mt19937 dice(1);
  for (std::size_t round = 0; round < 1500; ++round) {
    const auto kinds = 1 + dice() % std::size(rare);
    const auto plain_letters = dice() % 3 * 15;
    std::string text;
    while (text.size() < (round % 100 == 0 ? 1100 : round % 70)) {
      text += dice() % (plain_letters + 1) == 0 ? rare[dice() % kinds] : std::string_view(&"abcdefg"[dice() % 7], 1);
    }
    const auto parsed = Json::parse(JsonWriter().begin_object().untrusted_key(text).value(text).end_object().take());
    CHECK((parsed && (*parsed)[text].text() == text));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace portico
