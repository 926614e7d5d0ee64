#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/booking/booking.hpp"
#include "worker/packs/booking/desk.hpp"
#include "worker/packs/booking/event.hpp"

namespace portico::booking {

struct TicketCount {
  std::string type;
  std::int64_t quantity = 0;

  static constexpr Field fields[]{
      field<&TicketCount::type>("type", "The ticket type's name. Needed only if there are several.", {.max = 120}),
      field<&TicketCount::quantity>("quantity", "How many.", {.required = true, .min = 0, .max = largest_order})};
};

// Adds a booking's tickets to its event's sales, or with -1 takes them off.
void count_sale(Store& store, const Booking& booking, int sign);

[[nodiscard]] Result<Event> load_event(Store& store, Id id);
// Why no tickets are sold now; empty if they are.
[[nodiscard]] std::string why_not_on_sale(const Desk& desk, const Event& event);
[[nodiscard]] Result<> check_on_sale(const Desk& desk, const Event& event);

// In any letter case. Without a name: the only type.
[[nodiscard]] Result<const TicketType*> find_type(const Event& event, std::string_view name);
// At today's prices.
[[nodiscard]] Result<std::vector<Ticket>> read_order(const Event& event, std::span<const TicketCount> order);
[[nodiscard]] Result<> check_order_size(const Event& event, std::int64_t tickets, std::string_view argument);

struct Buyer {
  bool unverified = false;
  bool is_hold = false;
};

// What is left of an event, after sales and open holds. Taking from it stores nothing.
class Stock {
 public:
  Stock(const Desk& desk, const Event& event);

  [[nodiscard]] std::int64_t sold() const { return sold_; }
  [[nodiscard]] std::int64_t held() const { return held_; }
  [[nodiscard]] std::int64_t checked_in() const { return checked_in_; }
  // By type, sold and held.
  [[nodiscard]] std::span<const TicketCount> taken() const { return taken_; }

  [[nodiscard]] std::int64_t left(Buyer buyer) const;
  [[nodiscard]] std::int64_t left_of(const TicketType& type, Buyer buyer) const;

  // All of them, or none.
  [[nodiscard]] Result<> take(std::span<const Ticket> tickets, Buyer buyer);
  void give_back(std::span<const Ticket> tickets, Buyer buyer) { count(tickets, buyer, -1); }

 private:
  void count(std::span<const Ticket> tickets, Buyer buyer, int sign);
  [[nodiscard]] std::int64_t places() const;

  const Venue& venue_;
  const Event& event_;
  std::vector<TicketCount> taken_;
  std::int64_t sold_ = 0;
  std::int64_t held_ = 0;
  std::int64_t checked_in_ = 0;
  std::int64_t unverified_ = 0;
  std::int64_t unverified_held_ = 0;
};

}  // namespace portico::booking
