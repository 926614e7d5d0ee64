#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "shared/text/concat.hpp"
#include "shared/text/utf8.hpp"

namespace portico::fuzz {

void expect(bool holds, std::string_view claim, std::string_view evidence) {
  if (holds) return;
  std::fputs(concat("FINDING: expected that ", claim, '\n', evidence.substr(0, 2000), '\n').c_str(), stderr);
  std::abort();
}

void expect_utf8(std::string_view text) { expect(!find_invalid_utf8(text), "text is UTF-8", text); }

std::string_view take_until(std::string_view& text, std::string_view separator) {
  const auto taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

}  // namespace portico::fuzz
