#pragma once

#include <cstddef>
#include <string>

#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::mt940 {

// SWIFT wraps a field's text after this many letters.
constexpr std::size_t line_width = 65;

// The texts that follow an entry's first line. Each of their lines ends in `\n`.
struct Notes {
  // The rest of `:61:`.
  std::string supplement;
  // `:86:`, whose layout SWIFT leaves to each bank.
  std::string narrative;
  // `:NS:`, which some banks send in its place.
  std::string non_swift;
};

// Fills in the entry's counterpart, purpose and references.
void describe(Entry& entry, const Notes& notes);

}  // namespace portico::banking::mt940
