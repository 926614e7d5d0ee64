#include "shared/iban.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

bool is_german(std::string_view iban) { return iban.size() == 22 && iban.starts_with("DE"); }

}  // namespace

bool has_valid_checksum(std::string_view iban) {
  constexpr std::size_t moved_to_end = 4;
  int remainder = 0;
  for (std::size_t i = 0; i < iban.size(); ++i) {
    const char c = iban[(i + moved_to_end) % iban.size()];
    remainder = (is_digit(c) ? remainder * 10 + (c - '0') : remainder * 100 + (c - 'A' + 10)) % 97;
  }
  return remainder == 1;
}

std::string_view without_zeros(std::string_view number) {
  return number.substr(std::min(number.find_first_not_of('0'), number.size()));
}

std::string_view german_bank_code(std::string_view iban) { return is_german(iban) ? iban.substr(4, 8) : ""; }

std::string_view german_account_number(std::string_view iban) { return is_german(iban) ? iban.substr(12) : ""; }

}  // namespace portico
