#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/banking/rules/rule.hpp"

namespace portico::banking {

// Applies the tenant's rules. Each text is read once, however many phrases there are.
class Categoriser {
 public:
  explicit Categoriser(Store& store);

  // Sets the category and chooser in `keys`, unless a person has.
  void apply(Keys& keys, const PartyView& party, std::string_view purpose);
  void apply(Transaction& transaction);

 private:
  // The phrases for one kind of text, folded, with the positions of the rules that list them.
  class Phrases {
   public:
    void add(std::span<const std::string> phrases, std::uint32_t rule);
    // Adds the rules that have a phrase in the text.
    void find(std::string_view text, std::vector<std::uint32_t>& rules) const;

   private:
    std::map<std::string, std::vector<std::uint32_t>, std::less<>> rules_;
  };

  [[nodiscard]] const CategoryRule* first_fitting(const Keys& keys, const PartyView& party, std::string_view purpose);
  [[nodiscard]] bool fits_figures(const CategoryRule& rule, const Keys& keys);

  Store& store_;
  std::vector<CategoryRule> rules_;
  Phrases names_, purposes_, types_;
  std::multimap<std::string, std::uint32_t, std::less<>> by_iban_;
  // The rules that ask for no text at all.
  std::vector<std::uint32_t> by_figures_;
  std::map<Id, std::uint8_t> decimals_;
};

}  // namespace portico::banking
