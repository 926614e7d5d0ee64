#include "worker/packs/booking/pack.hpp"

#include "worker/packs/booking/chat/chat.hpp"
#include "worker/packs/booking/demo.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/rest/rest.hpp"
#include "worker/packs/booking/tools/tools.hpp"

namespace portico::booking {
namespace {

// Stored settings are what lets the venue be cached.
Result<> set_up(Context& context) {
  Venue::mark_changed(context.store);
  return {};
}

}  // namespace

const Pack& booking_pack() {
  static const Pack booking{.name = "booking",
                            .toolsets = {{Door::booking, guest_tools()},
                                         {Door::booking, availability_tools()},
                                         {Door::booking, reservation_tools()},
                                         {Door::booking, event_tools()},
                                         {Door::booking, waitlist_tools()},
                                         {Door::booking, search_tools()},
                                         {Door::config, config_tools()},
                                         {Door::operations, overview_tools()},
                                         {Door::operations, list_tools()},
                                         {Door::operations, floor_tools()},
                                         {Door::operations, service_tools()},
                                         {Door::operations, customer_tools()},
                                         {Door::operations, cancelling_tools()},
                                         {Door::console, booking_actions()}},
                            .jobs = {&lapse_job},
                            .set_up = &set_up,
                            .set_up_demo = &add_demo_restaurant,
                            .add_demo_data = &add_demo_bookings,
                            .serve = &rest::serve,
                            .methods = {&chat::method}};
  return booking;
}

}  // namespace portico::booking
