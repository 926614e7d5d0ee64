#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace portico {

// A view of folded letters, with a bit for each that says whether a word starts there.
struct FoldedView {
  std::string_view letters;
  const char* bits = nullptr;
  std::size_t first_bit = 0;

  // A word also ends where the letters do.
  [[nodiscard]] bool is_boundary(std::size_t at) const {
    const auto bit = first_bit + at;
    return at >= letters.size() || ((static_cast<unsigned char>(bits[bit / 8]) >> (bit % 8)) & 1U) != 0;
  }
};

// Text as it is compared: letters and digits only, in lower case, without accents, and with ä, ö, ü, ß as ae, oe, ue,
// ss. So `RE-2026-1042` and `re 2026 10 42` have the same letters. A word starts after anything that was left out, and
// where letters and digits meet.
//
// Folded text is stored, so changing these rules takes a migration.
class FoldedText {
 public:
  // Stands between fields. No search or match crosses it.
  static constexpr char field_end = '\n';

  FoldedText() = default;
  explicit FoldedText(std::string_view text) { add(text, true); }

  // With ä, ö, ü as a, o, u, the way card terminals write them.
  [[nodiscard]] static FoldedText without_umlauts(std::string_view text) {
    FoldedText folded;
    folded.add(text, false);
    return folded;
  }

  // Also adds the other spelling of each word with an umlaut, so that `Muller` finds `Müller` as `Mueller` does.
  void add_field(std::string_view text);

  [[nodiscard]] const std::string& letters() const { return letters_; }
  [[nodiscard]] const std::string& bits() const { return bits_; }
  [[nodiscard]] FoldedView view() const { return {letters_, bits_.data()}; }

 private:
  // Returns whether there was an umlaut.
  bool add(std::string_view text, bool spell_out_umlauts);
  void push(char letter, bool starts_word);

  std::string letters_;
  std::string bits_;
};

}  // namespace portico
