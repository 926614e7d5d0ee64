#pragma once

#include <string>
#include <string_view>

#include "worker/packs/booking/messages.hpp"

namespace portico::booking {

struct Letter {
  std::string subject;
  std::string text;
};

[[nodiscard]] Letter word_notice(const Venue& venue, const Booking& booking, Notice notice, std::string_view url,
                                 std::string_view message);
[[nodiscard]] Letter word_offer(const Venue& venue, const Hold& hold, const Contact& contact, std::string_view url);

}  // namespace portico::booking
