#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/text/fold.hpp"

namespace portico::banking {

[[nodiscard]] std::vector<std::string_view> words_of(FoldedView text);

// A name as it is compared: its words in any order, without legal forms, titles and initials.
struct PartyName {
  // Sorted.
  std::vector<std::string> words;
  std::string letters;

  [[nodiscard]] static PartyName of(std::string_view name);
  // One has all the words of the other, or is the other cut short by a bank.
  [[nodiscard]] bool agrees_with(const PartyName& other) const;
};

}  // namespace portico::banking
