#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worker/packs/banking/matching/bill.hpp"

namespace portico::banking {

// An invoice number in a payment's text.
struct Mention {
  // Folded, and with its prefix even if the payer left that out.
  std::string number;
  // Null if it only has the form of the listed numbers.
  const Bill* bill = nullptr;
  // Too long to be a date or a customer number by chance.
  bool distinctive = false;
  // Where it stands in the text.
  std::size_t at = 0;
  std::size_t length = 0;
};

// Finds all invoice numbers in a text at once, however they are spaced or wrapped.
class ReferenceIndex {
 public:
  explicit ReferenceIndex(std::span<const Bill> bills);

  [[nodiscard]] std::vector<Mention> find(FoldedView text) const;
  // Numbers rise with time. So one that follows an invoice written after that day did not exist yet.
  [[nodiscard]] bool is_issued_after(std::string_view number, Date day) const;

 private:
  struct Form {
    // `#` stands for any digit.
    std::string pattern;
    // The letters that the payer left out in front.
    std::string prefix;

    friend bool operator==(const Form&, const Form&) = default;
  };

  void add_form(std::string_view number, std::size_t prefix_length);
  // Adds what starts at `at`, and says how many letters are used up by it.
  std::size_t read_at(FoldedView text, std::size_t at, std::vector<Mention>& found) const;

  std::multimap<std::string_view, const Bill*> bills_;
  // By first letter, with all digits under '0'. Longest first.
  std::array<std::vector<Form>, 256> forms_;
};

// One wrong digit, two swapped ones, or the number before or after.
[[nodiscard]] bool is_slip_of(std::string_view written, std::string_view meant);

// What a text says about a bill apart from its mentions.
struct Resemblance {
  // How many edits from the bill's number; 0 for its serial alone.
  std::optional<int> edits;
  // It has a bare number close to the serial, which may be another invoice's.
  bool has_rival = false;
};
[[nodiscard]] Resemblance resemblance(FoldedView text, std::span<const Mention> mentions, const Bill& bill);

}  // namespace portico::banking
