#pragma once

#include <string_view>

#include "worker/packs/banking/formats/statement.hpp"

// Texts in which keywords introduce the values. Each function fills in what it finds.
namespace portico::banking::mt940 {

// German: `EREF+4711MREF+M-12SVWZ+Invoice 17`. Text before the first keyword is purpose.
void read_sepa_keywords(std::string_view text, Entry& entry);

// Dutch and international: `/IBAN/NL…/NAME/J Smit/REMI/Invoice 17`. False if the text does not start with a keyword.
[[nodiscard]] bool read_slash_keywords(std::string_view text, Entry& entry);

// All of the text is purpose. Labels such as `AUFTRAGGEBER:` or `NAAM:` give the counterpart as well.
void read_free_text(std::string_view text, Entry& entry);

}  // namespace portico::banking::mt940
