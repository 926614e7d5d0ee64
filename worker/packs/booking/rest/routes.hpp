#pragma once

#include <string_view>

namespace portico::booking::rest {

inline constexpr std::string_view tools_path = "/api/v1/";
inline constexpr std::string_view resources_path = "/api/v2/";

// This one argument travels in a header, since URLs end up in logs.
inline constexpr std::string_view token_argument = "manage_token";

struct Route {
  std::string_view method;
  // Below `resources_path`. A part in braces is the argument of that name.
  std::string_view path;
  std::string_view tool;
  int status = 200;

  // Without one, the other arguments are in the query.
  [[nodiscard]] constexpr bool has_body() const { return method == "POST" || method == "PATCH"; }
};

// Routes of one path stay together.
inline constexpr Route routes[]{{"GET", "venue", "venue_info"},
                                {"GET", "objects", "object_list"},
                                {"GET", "availability", "availability_check"},
                                {"POST", "holds", "hold_create", 201},
                                {"DELETE", "holds/{hold_token}", "hold_release"},
                                {"GET", "bookings", "booking_search"},
                                {"POST", "bookings", "booking_create", 201},
                                {"GET", "bookings/{reference}", "booking_get"},
                                {"PATCH", "bookings/{reference}", "booking_update"},
                                {"DELETE", "bookings/{reference}", "booking_cancel"},
                                {"POST", "bookings/{reference}/link", "booking_link_request", 202},
                                {"GET", "customers", "customer_search"},
                                {"GET", "events", "event_list"},
                                {"GET", "events/{event_id}", "event_get"},
                                {"POST", "events/{event_id}/holds", "ticket_hold", 201},
                                {"POST", "event-bookings", "event_book", 201},
                                {"PATCH", "event-bookings/{reference}", "event_booking_update"},
                                {"POST", "waitlist", "waitlist_join", 201},
                                {"DELETE", "waitlist/{token}", "waitlist_leave"}};

}  // namespace portico::booking::rest
