#pragma once

#include <string>
#include <string_view>
#include <vector>

// Words as a search compares them: folded, and cut to a stem that is the same in English and German, so that no text's
// language has to be known. Terms are stored, so changing these rules takes a migration.
namespace portico {

// One for each word, in order.
[[nodiscard]] std::vector<std::string> terms_of(std::string_view text);

// Each once, and without words such as `the` and `und`, unless there are no others.
[[nodiscard]] std::vector<std::string> telling_terms_of(std::string_view text);

// The share of three-letter pieces that two terms have in common, from 0 to 1.
[[nodiscard]] float likeness(std::string_view a, std::string_view b);

// How much of a compound its first or last part is; 0 for any other term.
[[nodiscard]] float share_as_part(std::string_view compound, std::string_view part);

// How well a term stands in for one that was sought in vain, from 0 to 1: as the word that was mistyped, or a part of
// it.
[[nodiscard]] float kinship(std::string_view sought, std::string_view found);

// About `bytes` of the text on one line, from shortly before its first word with one of the terms, or else the closest.
[[nodiscard]] std::string snippet(std::string_view text, const std::vector<std::string>& terms, std::size_t bytes);

}  // namespace portico
