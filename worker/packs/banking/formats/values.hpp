#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/money.hpp"
#include "shared/time.hpp"

// Rules for single values, the same in every format.
namespace portico::banking {

// For one text of an entry. SEPA allows 140 letters.
constexpr std::size_t most_text_bytes = 32UZ * 1024;

// Valid UTF-8, trimmed, with each run of blanks and control characters as one space.
[[nodiscard]] std::string clean_text(std::string_view text);
// As `clean_text`, but empty for the words that banks write in place of a reference.
[[nodiscard]] std::string clean_reference(std::string_view text);
// An IBAN, account number or BIC: as `clean_reference`, in upper case and without spaces.
[[nodiscard]] std::string clean_identifier(std::string_view text);

// Appends the words, cleaned, after a space.
void add_words(std::string& text, std::string_view words);

// By shape alone: an IBAN with a wrong checksum is still meant as one.
[[nodiscard]] bool looks_like_iban(std::string_view identifier);
[[nodiscard]] bool looks_like_bic(std::string_view identifier);

// Minor units of an amount without sign or grouping. The other decimal mark is read too, unless it might be grouping.
[[nodiscard]] std::optional<std::int64_t> parse_magnitude(std::string_view text, char decimal_mark, Currency currency);

// Banks count interest in months of 30 days, and so write 30 February for the last day of that month.
[[nodiscard]] std::optional<Date> make_bank_date(std::string_view year, std::string_view month, std::string_view day);

}  // namespace portico::banking
