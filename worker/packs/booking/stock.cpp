#include "worker/packs/booking/stock.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/booking/share.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::booking {
namespace {

// So that a small event can sell out online.
constexpr std::int64_t least_visitor_places = 10;

struct Sales {
  std::vector<TicketCount> by_type;
  std::int64_t unverified = 0;
  std::int64_t checked_in = 0;

  static constexpr Field fields[]{computed<&Sales::by_type>("by_type"), computed<&Sales::unverified>("unverified"),
                                  computed<&Sales::checked_in>("checked_in")};
};

std::string sales_key(Id event_id) { return "booking/sales/" + key_part(event_id); }

Sales load_sales(Store& store, Id event_id) {
  const auto stored = store.cached(sales_key(event_id), [](std::string&& bytes) { return unpack<Sales>(bytes); });
  return stored ? *stored : Sales{};
}

void add_to(std::vector<TicketCount>& counts, std::span<const Ticket> tickets, int sign) {
  for (const Ticket& ticket : tickets) {
    auto count = std::ranges::find(counts, ticket.type, &TicketCount::type);
    if (count == counts.end()) count = counts.insert(count, {ticket.type});
    count->quantity += sign;
  }
}

}  // namespace

void count_sale(Store& store, const Booking& booking, int sign) {
  const Id event_id = booking.event_id.value_or(0);
  Sales sales = load_sales(store, event_id);
  add_to(sales.by_type, booking.tickets, sign);
  if (booking.unverified) sales.unverified += sign * booking.number;
  for (const Ticket& ticket : booking.tickets) sales.checked_in += ticket.checked_in_at ? sign : 0;
  store.put(sales_key(event_id), pack(sales));
}

Result<Event> load_event(Store& store, Id id) {
  const auto event = Table<Event>(store).cached(id);
  if (!event) return no_such_record("event_id", Event::table, id);
  return *event;
}

std::string why_not_on_sale(const Desk& desk, const Event& event) {
  if (event.cancelled) return "the event is cancelled";
  if (desk.now() < event.sale_starts_at) return "the sale opens at " + desk.local(event.sale_starts_at);
  if (desk.now() >= event.sale_ends_at) return "the sale closed at " + desk.local(event.sale_ends_at);
  return {};
}

Result<> check_on_sale(const Desk& desk, const Event& event) {
  if (const auto reason = why_not_on_sale(desk, event); !reason.empty()) {
    return fail(Code::conflict, "event_id: ", reason);
  }
  return {};
}

Result<const TicketType*> find_type(const Event& event, std::string_view name) {
  if (name.empty() && event.ticket_types.size() == 1) return &event.ticket_types.front();
  std::vector<std::string_view> names;
  for (const TicketType& type : event.ticket_types) {
    if (equal_ignoring_case(type.name, trim(name))) return &type;
    names.push_back(type.name);
  }
  return fail(Code::invalid, "type: ", quote(name), " is not one of ", join(names, ", "));
}

Result<std::vector<Ticket>> read_order(const Event& event, std::span<const TicketCount> order) {
  std::vector<Ticket> tickets;
  for (const auto& [name, quantity] : order) {
    const TicketType* type = TRY(find_type(event, name));
    tickets.insert(tickets.end(), static_cast<std::size_t>(quantity), {type->name, type->price});
  }
  if (tickets.empty()) return fail(Code::invalid, "tickets: must come to at least one ticket");
  return tickets;
}

Result<> check_order_size(const Event& event, std::int64_t tickets, std::string_view argument) {
  if (tickets <= event.order_limit) return {};
  return fail(Code::invalid, argument, ": at most ", event.order_limit, " tickets go in one order");
}

Stock::Stock(const Desk& desk, const Event& event) : venue_(*desk.venue), event_(event) {
  Sales sales = load_sales(desk.store, event.id);
  taken_ = std::move(sales.by_type);
  unverified_ = sales.unverified;
  checked_in_ = sales.checked_in;
  for (const TicketCount& type : taken_) sold_ += type.quantity;
  for (const Hold& hold : Table<Hold>(desk.store).where("event_id", event.id)) {
    if (hold.expires_at > desk.now()) count(hold.tickets, {hold.unverified, true}, 1);
  }
}

void Stock::count(std::span<const Ticket> tickets, Buyer buyer, int sign) {
  const auto number = sign * std::ssize(tickets);
  add_to(taken_, tickets, sign);
  (buyer.is_hold ? held_ : sold_) += number;
  if (buyer.unverified) unverified_ += number;
  if (buyer.unverified && buyer.is_hold) unverified_held_ += number;
}

std::int64_t Stock::places() const {
  std::int64_t by_quota = 0;
  for (const TicketType& type : event_.ticket_types) by_quota += type.quota.value_or(event_.capacity);
  return std::min(event_.capacity, by_quota);
}

std::int64_t Stock::left(Buyer buyer) const {
  auto free = places() - sold_ - held_;
  if (buyer.unverified) {
    const auto share = std::max(least_visitor_places, places() * venue_.settings.visitor_share_percent / 100);
    free = std::min(free, share - unverified_);
  }
  return std::max<std::int64_t>(free, 0);
}

std::int64_t Stock::left_of(const TicketType& type, Buyer buyer) const {
  const auto count = std::ranges::find(taken_, type.name, &TicketCount::type);
  const auto by_quota = type.quota.value_or(event_.capacity) - (count == taken_.end() ? 0 : count->quantity);
  return std::clamp<std::int64_t>(by_quota, 0, left(buyer));
}

Result<> Stock::take(std::span<const Ticket> tickets, Buyer buyer) {
  const auto number = std::ssize(tickets);
  if (number > left({})) return fail(Code::conflict, "tickets: ", left({}), " left [sold_out]");
  for (const Ticket& ticket : tickets) {
    const auto type = std::ranges::find(event_.ticket_types, ticket.type, &TicketType::name);
    const auto most = type == event_.ticket_types.end() ? 0 : left_of(*type, {});
    if (std::ranges::count(tickets, ticket.type, &Ticket::type) > most) {
      return fail(Code::conflict, "tickets: ", most, " left of ", ticket.type, " [sold_out]");
    }
  }
  if (number > left(buyer)) {
    return fail(Code::conflict, "tickets: ", left(buyer), " left online", venue_.call_us(), " [online_limit]");
  }
  if (buyer.unverified && buyer.is_hold &&
      !is_within_share(unverified_held_, number, places(), venue_.settings.visitor_hold_percent)) {
    return fail(Code::conflict, "tickets: too many are on hold; book them without a hold [hold_limit]");
  }
  count(tickets, buyer, 1);
  return {};
}

}  // namespace portico::booking
