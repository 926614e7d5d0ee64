#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "shared/result.hpp"
#include "shared/text/lines.hpp"
#include "worker/packs/banking/formats/statement.hpp"

// The fields of fixed layout. Each function takes the text after the tag.
namespace portico::banking::mt940 {

// `:25:`, in a statement of that currency.
[[nodiscard]] StatementAccount read_account(std::string_view text, Currency currency);

// `:60F:`, `:62F:` and their like.
[[nodiscard]] Result<Balance> read_balance(std::string_view text, const Line& line,
                                           std::optional<Currency> usual_currency);

// The first line of `:61:`.
[[nodiscard]] Result<Entry> read_entry(std::string_view text, std::size_t line, Currency currency);

// The amount in `/OCMT/USD12,50/`, wherever that stands in the text, if it is in another currency than the entry.
[[nodiscard]] std::optional<ForeignAmount> find_original_amount(std::string_view text, const Entry& entry);

}  // namespace portico::banking::mt940
