#include "worker/packs/booking/contact.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "worker/identity/user.hpp"

namespace portico::booking {
namespace {

constexpr std::size_t longest_name_in_bytes = 480;
constexpr std::size_t fewest_phone_digits = 5;

// A mail service would read `Words<a@example.com>` as a name and an address, and `a,b@example.com` as two addresses.
Result<std::string> read_mailbox(std::string_view text) {
  auto address = TRY(read_email(text, "contact.email"));
  const auto domain = std::string_view(address).substr(address.find('@'));
  if (address.find_first_of("<>()[],;:\\\"") != std::string::npos || split(domain.substr(1), '.').size() < 2 ||
      !is_one_line(address)) {
    return fail(Code::invalid, "contact.email: must be an address such as mina@example.com");
  }
  return address;
}

}  // namespace

bool is_one_line(std::string_view text) {
  const auto has = [text](std::string_view line_break) { return text.contains(line_break); };
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }) &&
         std::ranges::none_of(std::array{"\xC2\x85"sv, "\xE2\x80\xA8"sv, "\xE2\x80\xA9"sv}, has);
}

bool is_phone_number(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return is_digit(c) || "+-()/. "sv.contains(c); });
}

std::string digits_of(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

Result<std::string> read_guest_name(std::string_view text, std::string_view argument) {
  text = trim(text);
  if (!is_one_line(text) || text.size() > longest_name_in_bytes) {
    return fail(Code::invalid, argument, ": must be a name, on one line");
  }
  if (text.contains("://") || lower_case(text).contains("www.")) {
    return fail(Code::invalid, argument, ": must be a name, without a link");
  }
  return std::string(text);
}

Result<Contact> read_contact(const Contact& given, bool must_be_reachable) {
  Contact contact{TRY(read_guest_name(given.name, "contact.name")), "", std::string(trim(given.phone)), given.language};
  if (contact.name.empty()) return fail(Code::invalid, "contact.name: must not be blank");
  if (!trim(given.email).empty()) contact.email = TRY(read_mailbox(given.email));
  if (!contact.phone.empty() &&
      (!is_phone_number(contact.phone) || digits_of(contact.phone).size() < fewest_phone_digits)) {
    return fail(Code::invalid, "contact.phone: must be a number such as +49 30 1234567");
  }
  if (must_be_reachable && contact.email.empty() && contact.phone.empty()) {
    return fail(Code::invalid, "contact: needs an email address or a phone number");
  }
  return contact;
}

}  // namespace portico::booking
