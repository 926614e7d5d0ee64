// Random sales against a model that counts every order afresh.
#include <array>
#include <random>

#include <doctest/doctest.h>

#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

using Counts = std::array<int, 2>;

struct Order {
  Counts counts;
  std::string proof;
  // Empty once it is booked.
  std::optional<Instant> held_until;
};

std::string tickets(Counts counts) {
  return concat(",'tickets':[{'type':'A','quantity':", counts[0], "},{'type':'B','quantity':", counts[1], "}]");
}

std::string limits(int capacity, Counts quotas) {
  return concat("'capacity':", capacity, ",'ticket_types':[{'name':'A','quota':", quotas[0],
                "},{'name':'B','quota':", quotas[1], "}]");
}

Counts taken(const std::vector<Order>& orders) {
  Counts sum{};
  for (const Order& order : orders) sum = {sum[0] + order.counts[0], sum[1] + order.counts[1]};
  return sum;
}

bool fit(const std::vector<Order>& orders, int capacity, Counts quotas) {
  const auto [a, b] = taken(orders);
  return a <= quotas[0] && b <= quotas[1] && a + b <= capacity;
}

TEST_CASE("whatever is held, sold, changed and returned, an order succeeds exactly when it fits") {
  std::mt19937 engine(7);
  const auto dice = [&engine](std::size_t sides) { return static_cast<int>(engine() % sides); };
  int capacity = 20;
  Counts quotas{15, 8};
  House house;
  const auto event = house.put_on_sale(limits(capacity, quotas));
  std::vector<Order> orders;
  int refused = 0;
  // Takes over the orders as they would be, if they fit; the server must agree.
  const auto expect = [&](const Answer& answer, std::vector<Order> then) {
    CHECK_MESSAGE(answer.error.empty() == fit(then, capacity, quotas), answer.error);
    if (answer.error.empty()) orders = std::move(then);
    refused += answer.error.empty() ? 0 : 1;
  };

  for (int step = 0; step < 250; ++step) {
    INFO("step ", step);
    const int roll = dice(orders.empty() ? 4 : 10);
    const Counts counts{1 + dice(4), dice(4)};
    auto then = orders;
    const auto order = then.begin() + (then.empty() ? 0 : dice(then.size()));
    if (roll < 2) {
      const auto hold = house.staff("ticket_hold", event, tickets(counts));
      then.push_back(
          {counts, "'hold_token':" + hold["hold_token"].dump(), house.server.host.time + std::chrono::minutes(10)});
      expect(hold, then);
    } else if (roll < 4) {
      const auto booking = house.staff("event_book", event, tickets(counts), ',', mina);
      then.push_back({counts, proof(booking)});
      expect(booking, then);
    } else if (roll < 6 && order->held_until) {
      const auto booking = house.staff("event_book", order->proof, ',', mina);
      *order = {order->counts, proof(booking)};
      expect(booking, then);
    } else if (roll < 6) {
      order->counts = counts;
      expect(house.staff("event_booking_update", order->proof, tickets(counts)), then);
    } else if (roll < 8) {
      const auto ended = house.staff(order->held_until ? "hold_release" : "booking_cancel", order->proof);
      then.erase(order);
      expect(ended, then);
    } else if (roll < 9) {
      house.server.host.time += std::chrono::minutes(dice(12));
      dice(2) == 0 ? house.server.wait(Duration(0)) : house.server.restart();
      std::erase_if(orders, [&](const Order& o) { return o.held_until && o.held_until <= house.server.host.time; });
    } else {
      const int new_capacity = 10 + dice(15);
      const Counts new_quotas{8 + dice(10), 3 + dice(8)};
      const bool applied = house.change("event_update", "'id':1,", limits(new_capacity, new_quotas)).error.empty();
      CHECK(applied == fit(orders, new_capacity, new_quotas));
      if (applied) std::tie(capacity, quotas) = std::pair(new_capacity, new_quotas);
    }
    const auto [a, b] = taken(orders);
    const int left = std::min(capacity, quotas[0] + quotas[1]) - a - b;
    CHECK(facts(house.staff("event_get", event), "places_left ticket_types.0.places_left ticket_types.1.places_left") ==
          concat(left, ' ', std::min(left, quotas[0] - a), ' ', std::min(left, quotas[1] - b)));
  }
  CHECK(refused > 20);
}

}  // namespace
}  // namespace portico::testing
