#pragma once

#include <string_view>

namespace portico {

[[nodiscard]] bool has_valid_checksum(std::string_view iban);

// Banks pad one account number to different lengths.
[[nodiscard]] std::string_view without_zeros(std::string_view number);

// The parts of a German IBAN; empty for any other.
[[nodiscard]] std::string_view german_bank_code(std::string_view iban);
[[nodiscard]] std::string_view german_account_number(std::string_view iban);

}  // namespace portico
