#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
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
    // Clears the condition's bit for each rule that has a phrase in the text.
    void tick_off(std::string_view text, std::uint8_t condition, std::string& unmet) const;
    // The same, for texts that come again and again.
    void tick_off_recurring(std::string_view text, std::uint8_t condition, std::string& unmet);

   private:
    [[nodiscard]] std::vector<std::uint32_t> rules_met_by(std::string_view text) const;

    std::unordered_map<std::string, std::vector<std::uint32_t>> remembered_;
    std::map<std::string, std::vector<std::uint32_t>, std::less<>> rules_;
    // Of each phrase's first two letters. Most words are ruled out by this alone.
    std::bitset<4096> openings_;
  };

  [[nodiscard]] const CategoryRule* first_fitting(const Keys& keys, const PartyView& party, std::string_view purpose);
  [[nodiscard]] bool fits_figures(const CategoryRule& rule, const Keys& keys);

  Store& store_;
  std::vector<CategoryRule> rules_;
  Phrases names_, purposes_, types_;
  std::multimap<std::string, std::uint32_t, std::less<>> ibans_;
  // A byte for each rule: its conditions on text, and those that the transaction at hand has not met.
  std::string conditions_, unmet_;
  std::map<Id, std::uint8_t> decimals_;
};

}  // namespace portico::banking
