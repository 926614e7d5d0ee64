#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"

namespace portico::booking {

enum class Language : std::uint8_t { en, de };
constexpr auto choices(Language) { return std::array{"en"sv, "de"sv}; }

inline constexpr Rules price_rules{.min = 0, .max = 10'000'000};

struct Settings {
  std::string name;
  std::string address;
  std::string phone;
  std::string time_zone = "Europe/Berlin";
  Language language = Language::en;
  std::string currency = "EUR";
  std::int64_t hold_minutes = 10;
  std::int64_t change_cutoff_minutes = 120;
  std::int64_t cancel_cutoff_minutes = 120;
  std::int64_t no_show_minutes = 15;
  std::int64_t offer_minutes = 30;
  std::int64_t event_offer_hours = 24;
  std::int64_t reminder_hours = 24;
  Money deposit_per_person;
  std::int64_t deposit_from_number = 1;
  std::string payment_link;
  std::int64_t payment_minutes = 1440;
  std::string policy_text;
  std::string confirmation_text;
  std::int64_t visitor_share_percent = 80;
  std::int64_t visitor_hold_percent = 34;
  std::int64_t visitor_bookings_per_hour = 300;
  std::int64_t visitor_bookings_per_address = 10;

  static constexpr std::string_view key = "booking/settings";
  static constexpr Rules up_to_a_month{.min = 0, .max = 44'640};
  static constexpr Field fields[]{
      field<&Settings::name>("name", "The venue's name.", {.max = 120}),
      field<&Settings::address>("address", "Its postal address.", {.max = 300}),
      field<&Settings::phone>("phone", "Guests are sent here after a cut-off.", {.max = 40}),
      field<&Settings::time_zone>("time_zone", "An IANA name, such as Europe/Berlin.", {.min = 1, .max = 64}),
      field<&Settings::language>("language", "For guests who name none."),
      field<&Settings::currency>("currency", "An ISO 4217 code.", {.min = 3, .max = 3}),
      field<&Settings::hold_minutes>("hold_minutes", "How long a hold lasts.", {.min = 1, .max = 120}),
      field<&Settings::change_cutoff_minutes>("change_cutoff_minutes", "Guests change until this long before.",
                                              up_to_a_month),
      field<&Settings::cancel_cutoff_minutes>("cancel_cutoff_minutes", "Guests cancel until this long before.",
                                              up_to_a_month),
      field<&Settings::no_show_minutes>("no_show_minutes", "How late a no-show is.", {.min = 0, .max = 240}),
      field<&Settings::offer_minutes>("offer_minutes", "How long a table's offer lasts.", {.min = 5, .max = 1440}),
      field<&Settings::event_offer_hours>("event_offer_hours", "The same for tickets.", {.min = 1, .max = 168}),
      field<&Settings::reminder_hours>("reminder_hours", "Remind this long before; 0: never.", {.min = 0, .max = 336}),
      field<&Settings::deposit_per_person>("deposit_per_person", "For tables; 0: none.", price_rules),
      field<&Settings::deposit_from_number>("deposit_from_number", "The least party that pays it.",
                                            {.min = 1, .max = 1000}),
      field<&Settings::payment_link>(
          "payment_link", "An https address, with {reference} and {amount}. With one, tickets are paid in advance."),
      field<&Settings::payment_minutes>("payment_minutes", "An unpaid booking lapses after this long.",
                                        {.min = 5, .max = up_to_a_month.max}),
      field<&Settings::policy_text>("policy_text", "Shown before booking.", {.max = 4000}),
      field<&Settings::confirmation_text>("confirmation_text", "Added to confirmations.", {.max = 4000}),
      field<&Settings::visitor_share_percent>(
          "visitor_share_percent", "The most of the house that visitors take unpaid and unconfirmed by staff.",
          {.min = 1, .max = 100}),
      field<&Settings::visitor_hold_percent>("visitor_hold_percent", "The most that their holds and offers take.",
                                             {.min = 1, .max = 100}),
      field<&Settings::visitor_bookings_per_hour>(
          "visitor_bookings_per_hour", "Bookings, changes and waitlist entries of all visitors.", {.min = 1}),
      field<&Settings::visitor_bookings_per_address>("visitor_bookings_per_address",
                                                     "The same from one network address, in a day.", {.min = 1})};
};

}  // namespace portico::booking
