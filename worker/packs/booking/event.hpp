#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/booking/layout.hpp"

namespace portico::booking {

inline constexpr std::int64_t largest_order = 100;
inline constexpr Rules time_rules{.min = 1, .max = 40};
inline constexpr Rules required_time_rules{.required = true, .min = 1, .max = 40};

struct TicketType {
  std::string name;
  Money price;
  std::optional<std::int64_t> quota;

  static constexpr Field fields[]{
      field<&TicketType::name>("name", "Such as Standard.", name_rules),
      field<&TicketType::price>("price", "Of one ticket.", price_rules),
      field<&TicketType::quota>("quota", "Most tickets of this type.", {.min = 0, .max = 100'000})};
};

struct Event : Record {
  using Base = Record;
  std::string name;
  std::string description;
  std::string location;
  // Local times as they were given, and then with their offsets. The instants below follow from them.
  std::string date_from;
  std::string date_till;
  std::optional<std::string> sale_from;
  std::optional<std::string> sale_till;
  std::int64_t capacity = 0;
  std::int64_t order_limit = 10;
  std::vector<TicketType> ticket_types{{.name = "Standard"}};
  bool cancelled = false;
  Instant starts_at;
  Instant ends_at;
  Instant sale_starts_at;
  Instant sale_ends_at;

  static constexpr std::string_view table = "event";
  static constexpr Field fields[]{
      field<&Event::name>("name", "Shown to guests.", name_rules),
      field<&Event::description>("description", "Shown to guests.", {.max = 4000}),
      field<&Event::location>("location", "Default: the venue's address.", {.max = 300}),
      field<&Event::date_from>("date_from", "Local start, such as 2027-03-27T19:30.", required_time_rules),
      field<&Event::date_till>("date_till", "Local end.", required_time_rules),
      field<&Event::sale_from>("sale_from", "When the sale opens. Default: at once.", time_rules),
      field<&Event::sale_till>("sale_till", "When it closes. Default: at the start.", time_rules),
      field<&Event::capacity>("capacity", "Places, shared by all ticket types.",
                              {.required = true, .min = 1, .max = 100'000}),
      field<&Event::order_limit>("order_limit", "Most tickets in one order.", {.min = 1, .max = largest_order}),
      field<&Event::ticket_types>("ticket_types", "Default: one free type.", {.min = 1, .max = 20}),
      computed<&Event::cancelled>("cancelled"),
      secret<&Event::starts_at>("starts_at"),
      secret<&Event::ends_at>("ends_at"),
      secret<&Event::sale_starts_at>("sale_starts_at"),
      secret<&Event::sale_ends_at>("sale_ends_at")};
  static constexpr Index indexes[]{{.fields = {"ends_at"}}};
};

}  // namespace portico::booking
