#pragma once

#include <string>
#include <string_view>

#include "worker/packs/booking/messages.hpp"

namespace portico::booking {

struct Wording {
  std::string subject;
  std::string text;
};

// The object's or the event's own place; empty if that is the venue's address.
[[nodiscard]] std::string location_of(const Desk& desk, const Claim& claim);

[[nodiscard]] Wording word_notice(const Desk& desk, const Booking& booking, Notice notice, std::string_view url,
                                  std::string_view message);
[[nodiscard]] Wording word_offer(const Desk& desk, const Hold& hold, const Contact& contact, std::string_view url);

}  // namespace portico::booking
