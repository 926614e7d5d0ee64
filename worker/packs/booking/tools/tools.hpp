#pragma once

#include <span>
#include <string_view>

#include "worker/tools/tool.hpp"

namespace portico::booking {

// The booking door.
[[nodiscard]] std::span<const Tool> guest_tools();
[[nodiscard]] std::span<const Tool> availability_tools();
[[nodiscard]] std::span<const Tool> reservation_tools();
[[nodiscard]] std::span<const Tool> event_tools();
[[nodiscard]] std::span<const Tool> waitlist_tools();
[[nodiscard]] std::span<const Tool> search_tools();

[[nodiscard]] std::span<const Tool> config_tools();

// The operations door.
[[nodiscard]] std::span<const Tool> overview_tools();
[[nodiscard]] std::span<const Tool> list_tools();
[[nodiscard]] std::span<const Tool> floor_tools();
[[nodiscard]] std::span<const Tool> service_tools();
[[nodiscard]] std::span<const Tool> customer_tools();
[[nodiscard]] std::span<const Tool> cancelling_tools();

// The console.
[[nodiscard]] std::span<const Tool> booking_actions();

// For `About::lacks`.
[[nodiscard]] std::string_view lacks_reservations_mode(Store& store);
[[nodiscard]] std::string_view lacks_reservations(Store& store);
[[nodiscard]] std::string_view lacks_events_mode(Store& store);
[[nodiscard]] std::string_view lacks_events(Store& store);
[[nodiscard]] std::string_view lacks_tables(Store& store);

// What these doors' tools have in common.
consteval About staff_tool(About about) {
  about.scope = "mcp:tools";
  if (about.effect == Effect::create) about.retry_key = "idempotency_key";
  return about;
}

consteval About visitor_tool(About about) {
  about.for_visitors = true;
  return staff_tool(about);
}

inline constexpr Rules token_rules{.min = 1, .max = 200};
inline constexpr Rules required_token_rules{.required = true, .min = 1, .max = 200};
inline constexpr Rules id_rules{.required = true, .min = 1};
inline constexpr Rules remarks_rules{.max = 1000};

}  // namespace portico::booking
