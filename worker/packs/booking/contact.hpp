#pragma once

#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "worker/packs/booking/booking.hpp"

// Names and addresses as strangers give them. They end up in mail that the venue sends to whatever address is named.
namespace portico::booking {

[[nodiscard]] bool is_one_line(std::string_view text);
[[nodiscard]] bool is_phone_number(std::string_view text);
[[nodiscard]] std::string digits_of(std::string_view text);

// Trimmed, and perhaps empty.
[[nodiscard]] Result<std::string> read_guest_name(std::string_view text, std::string_view argument);
// Trimmed and checked. A guest who books ahead must be reachable.
[[nodiscard]] Result<Contact> read_contact(const Contact& given, bool must_be_reachable = true);

}  // namespace portico::booking
