#include "shared/text/fold.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include <utf8proc.h>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

constexpr utf8proc_int32_t combining_diaeresis = 0x308;

// Letters that Unicode does not decompose, as banks spell them.
std::string_view plain_spelling(utf8proc_int32_t code_point) {
  switch (code_point) {
    case U'æ':
      return "ae";
    case U'œ':
      return "oe";
    case U'ø':
      return "o";
    case U'ł':
      return "l";
    case U'đ':
      return "d";
    case U'ı':
      return "i";
    default:
      return "";
  }
}

// Takes the first character off `text`, and gives its case-folded compatibility decomposition.
std::span<const utf8proc_int32_t> decompose_next(std::string_view& text, std::span<utf8proc_int32_t> buffer) {
  utf8proc_int32_t code_point = 0;
  const auto length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  if (length <= 0) return {};
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the options are flags.
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  int unused_state = 0;
  const auto count = utf8proc_decompose_char(code_point, buffer.data(), std::ssize(buffer), options, &unused_state);
  return buffer.first(count > 0 && count <= std::ssize(buffer) ? static_cast<std::size_t>(count) : 0);
}

}  // namespace

void FoldedText::push(char letter, bool starts_word) {
  const auto bit = letters_.size() % 8;
  if (bit == 0) bits_ += '\0';
  if (starts_word) bits_.back() = static_cast<char>(static_cast<unsigned char>(bits_.back()) | (1U << bit));
  letters_ += letter;
}

bool FoldedText::add(std::string_view text, bool spell_out_umlauts) {
  bool in_word = false;
  bool had_umlaut = false;
  const auto add_letters = [&](std::string_view letters) {
    for (const char letter : letters) {
      push(letter, !in_word || is_digit(letter) != is_digit(letters_.back()));
      in_word = true;
    }
  };
  const auto add_code_point = [&](utf8proc_int32_t code_point) {
    const auto category = utf8proc_category(code_point);
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) {
      if (code_point != combining_diaeresis || !in_word || !std::string_view("aou").contains(letters_.back())) return;
      had_umlaut = true;
      if (spell_out_umlauts) add_letters("e");
    } else if (const auto plain = plain_spelling(code_point); !plain.empty()) {
      add_letters(plain);
    } else if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
      char bytes[4];
      const auto size = utf8proc_encode_char(code_point, reinterpret_cast<utf8proc_uint8_t*>(bytes));
      add_letters({bytes, static_cast<std::size_t>(size)});
    } else {
      in_word = false;
    }
  };

  while (!text.empty()) {
    if (static_cast<unsigned char>(text.front()) >= 0x80) {
      utf8proc_int32_t buffer[18];
      std::ranges::for_each(decompose_next(text, buffer), add_code_point);
      continue;
    }
    const char letter = to_lower(text.front());
    text.remove_prefix(1);
    if (is_alphanumeric(letter)) {
      add_letters({&letter, 1});
    } else {
      in_word = false;
    }
  }
  return had_umlaut;
}

void FoldedText::add_field(std::string_view text) {
  const auto end_field = [this] {
    if (!letters_.empty() && letters_.back() != field_end) push(field_end, true);
  };
  const bool had_umlaut = add(text, true);
  end_field();
  if (!had_umlaut) return;
  for (const auto word : split(text, ' ')) {
    if (FoldedText().add(word, false)) add(word, false);
    end_field();
  }
}

}  // namespace portico
