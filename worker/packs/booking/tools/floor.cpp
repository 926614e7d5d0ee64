// Who sits where.
#include <algorithm>
#include <ranges>

#include "worker/packs/booking/bookings.hpp"
#include "worker/packs/booking/contact.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/tools/staff.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::booking {
namespace {

constexpr Rules table_ids_rules{.max = TableSet::most_tables};

void write_stay(JsonWriter& out, const Desk& desk, const Stay& stay, const std::optional<Booking>& booking) {
  out.member("date_from", desk.local(Instant(Minutes(stay.span.from)))).member("number", stay.number);
  if (!booking) return;
  out.member("date_till", desk.local(booking->date_till)).member("booking_id", booking->id);
  out.member("status", name_of(booking->status)).optional_member("name", booking->contact.name);
}

std::string_view state_of(const std::optional<Booking>& booking, Instant at, Instant now) {
  if (!booking) return "held";
  if (booking->source == Source::block) return "blocked";
  if (at < booking->date_till) return booking->status == Status::seated ? "seated" : "reserved";
  return at <= now && is_overstaying(*booking, now) ? "overstay" : "resetting";
}

void write_table(JsonWriter& out, const Desk& desk, const DiningTable& table, const Board& board, Instant at) {
  const Moment moment = to_moment(at);
  const Moment end_of_day = to_moment(desk.venue->start_of(desk.venue->service_time(at).date + std::chrono::days(1)));
  std::vector<const Stay*> stays;
  for (const Stay& stay : board.stays()) {
    if (!(stay.closes || stay.tables.has(table.bit)) || !stay.span.meets({moment, end_of_day})) continue;
    const auto start = [](const Stay* each) { return each->span.from; };
    stays.insert(std::ranges::upper_bound(stays, stay.span.from, {}, start), &stay);
  }
  out.member("table_id", table.id).member("name", table.name).member("area", table.area);
  out.member("max_seats", table.max_seats).member("channel", name_of(table.channel));
  const Table<Booking> bookings(desk.store);
  auto stay = stays.begin();
  std::string_view state = "free";
  if (stay != stays.end() && (*stay)->span.from <= moment) {
    const auto booking = bookings.get((*stay)->id);
    state = state_of(booking, at, desk.now());
    write_stay(out.key("current").begin_object(), desk, **stay++, booking);
    out.end_object();
  }
  out.member("state", state);
  if (stay == stays.end()) return;
  write_stay(out.key("next").begin_object(), desk, **stay, bookings.get((*stay)->id));
  out.member("at_risk", state == "overstay").end_object();
}

struct FloorStatus {
  std::optional<Id> object_id;
  std::optional<std::string> at;

  static constexpr About about = staff_tool(
      {.name = "floor_status",
       .summary = "Each table at a moment: free, reserved, seated, overstay, resetting, held or blocked, with who has "
                  "it and who is next. Tier 1.",
       .effect = Effect::read,
       .right = "booking_view",
       .lacks = &lacks_tables});
  static constexpr Field fields[]{field<&FloorStatus::object_id>("object_id", object_id_help),
                                  field<&FloorStatus::at>("at", "A local time. Default: now.", time_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk(call);
    const Floor& floor = *TRY(desk.venue->choose_floor(object_id));
    const Instant instant = at ? TRY(desk.venue->read_time(*at, "at")) : desk.now();
    const Board board(call.store, floor, {to_moment(instant), to_moment(instant + std::chrono::days(1))});
    JsonWriter out;
    out.begin_object().member("object_id", floor.object.id).member("at", desk.local(instant));
    out.key("items").begin_array();
    for (const DiningTable& table : floor.tables) {
      write_table(out.begin_object(), desk, table, board, instant);
      out.end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

struct TableSuggest : BookingId {
  using Base = BookingId;

  static constexpr About about = staff_tool(
      {.name = "table_suggest",
       .summary = "Tables that fit a booking, best first: the free ones, then those that need other moves. Tier 1.",
       .effect = Effect::read,
       .right = "booking_view",
       .lacks = &lacks_tables});

  Result<RawJson> run(Call& call) const {
    constexpr std::size_t most_suggestions = 10;
    const Desk desk(call);
    const auto [booking, floor] = TRY(load_party(call, desk, booking_id));
    Stay party = stay_of(desk, booking);
    const TableSet current = std::exchange(party.tables, {});
    Board board(call.store, floor, party.span, booking.id);
    std::vector<Seating> found;
    for (const Option& option : floor.options) {
      auto seating = option.fits(booking.number) ? board.seat_at(party, option) : std::nullopt;
      // Staff cannot move a hold.
      if (!seating || std::ranges::any_of(seating->moves, [](const Move& move) { return move.stay_id < 0; })) continue;
      const auto effort = [](const Seating& each) { return each.moves.size(); };
      const auto place = std::ranges::upper_bound(found, effort(*seating), {}, effort);
      found.insert(place, *std::move(seating));
    }
    JsonWriter out;
    out.begin_object().member("booking_id", booking.id).key("items").begin_array();
    for (const auto& [tables, moves] : found | std::views::take(most_suggestions)) {
      write_tables(out.begin_object(), &floor, floor.ids_of(tables));
      out.member("seats", floor.seats_at(tables)).member("current", tables == current).key("moves").begin_array();
      for (const Move& move : moves) {
        write_tables(out.begin_object().member("booking_id", move.stay_id), &floor, floor.ids_of(move.tables));
        out.end_object();
      }
      out.end_array().end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

struct TableAssign : BookingId {
  using Base = BookingId;
  std::vector<Id> table_ids;
  bool pin = true;
  bool overrides = false;

  static constexpr About about = staff_tool({.name = "table_assign",
                                             .summary = "Put a booking at tables that are free for its time. Tier 2.",
                                             .effect = Effect::update,
                                             .right = "table_assign",
                                             .lacks = &lacks_tables});
  static constexpr Field fields[]{
      field<&TableAssign::table_ids>("table_ids", "One table, or several.", {.required = true, .min = 1, .max = 50}),
      field<&TableAssign::pin>("pin", "Never move it to make room for others."),
      field<&TableAssign::overrides>("override", "Even if the seats are too few.")};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto [booking, floor] = TRY(load_party(call, desk, booking_id));
    const auto tables = TRY(floor.read_tables(table_ids));
    TRY(overrides ? use_override(call, Door::operations) : check_seats(floor, tables, booking.number));
    if (overrides) booking.overridden_by = call.caller.actor.name;
    if (tables != floor.set_of(booking.table_ids)) TRY(check_free(desk, floor, span_of(booking), tables, booking.id));
    booking.table_ids = floor.ids_of(tables);
    booking.pinned = pin;
    TRY(save_booking(desk, booking));
    TRY(pass_on(desk, booking, booking));
    return show_booking(desk, booking, Audience::staff);
  }
};

struct TableSwap : BookingId {
  using Base = BookingId;
  Id other_booking_id = 0;

  static constexpr About about = staff_tool({.name = "table_swap",
                                             .summary = "Let two bookings trade tables: both, or neither. Tier 2.",
                                             .effect = Effect::update,
                                             .right = "table_assign",
                                             .lacks = &lacks_tables});
  static constexpr Field fields[]{field<&TableSwap::other_booking_id>("other_booking_id", "The other one.", id_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const auto [first, floor] = TRY(load_party(call, desk, booking_id));
    Booking both[]{first, TRY(load_party(call, desk, other_booking_id, "other_booking_id")).booking};
    if (booking_id == other_booking_id || both[0].object_id != both[1].object_id) {
      return fail(Code::invalid, "other_booking_id: must be another booking of the same object");
    }
    std::swap(both[0].table_ids, both[1].table_ids);
    for (Booking& booking : both) TRY(save_booking(desk, booking));
    for (const Booking& booking : both) {
      TRY(check_seats(floor, floor.set_of(booking.table_ids), booking.number));
      TRY(check_free(desk, floor, span_of(booking), floor.set_of(booking.table_ids), booking.id));
    }
    JsonWriter out;
    write_bookings(out.begin_object(), desk, both);
    return out.end_object().take_json();
  }
};

struct WalkinCreate {
  std::optional<Id> object_id;
  std::int64_t number = 0;
  std::vector<Id> table_ids;
  std::optional<std::int64_t> minutes;
  std::optional<Contact> contact;
  std::string remarks;
  bool overrides = false;

  static constexpr About about = staff_tool({.name = "walkin_create",
                                             .summary = "Seat a party that is at the door now. Tier 2.",
                                             .effect = Effect::create,
                                             .right = "booking_create"});
  static constexpr Field fields[]{
      field<&WalkinCreate::object_id>("object_id", object_id_help),
      field<&WalkinCreate::number>("number", "People.", {.required = true, .min = 1, .max = largest_party}),
      field<&WalkinCreate::table_ids>("table_ids", "Default: the smallest that fits.", table_ids_rules),
      field<&WalkinCreate::minutes>("minutes", "Default: the turn time.", {.min = 5, .max = 1440}),
      field<&WalkinCreate::contact>("contact", "If they give one."),
      field<&WalkinCreate::remarks>("remarks", "Their wishes and allergies.", remarks_rules),
      field<&WalkinCreate::overrides>("override", "Exceed hours, pacing and the tables' seats.")};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const Floor& floor = *TRY(desk.venue->choose_floor(object_id));
    if (overrides) TRY(use_override(call, Door::operations));
    const Wish wish{.number = number,
                    .channel = Channel::walk_in,
                    .rigor = overrides ? Rigor::tables_only : Rigor::hours_and_pacing,
                    .length = minutes.transform([](std::int64_t count) { return Minutes(count); }),
                    .own_tables = TRY(floor.read_tables(table_ids)),
                    .only_own_tables = true};
    if (!table_ids.empty() && !overrides) TRY(check_seats(floor, wish.own_tables, number));
    const auto now = std::chrono::floor<Minutes>(desk.now());
    const auto placement = TRY(Finder(call.store, *desk.venue, floor, wish).place_or_explain(now));
    auto booking = TRY(new_booking(desk, TRY(claim_table(desk, floor, wish, placement)),
                                   contact ? TRY(read_contact(*contact, false)) : Contact{}));
    booking.status = Status::seated;
    booking.remarks = remarks;
    if (overrides) booking.overridden_by = call.caller.actor.name;
    TRY(save_booking(desk, booking));
    return show_booking(desk, booking, Audience::staff);
  }
};

struct BlockCreate {
  std::optional<Id> object_id;
  std::vector<Id> table_ids;
  std::string date_from;
  std::string date_till;
  std::string reason;

  static constexpr About about =
      staff_tool({.name = "block_create",
                  .summary = "Keep free tables, or a whole object, from being booked for up to 92 days. Tier 2.",
                  .effect = Effect::create,
                  .right = "booking_create"});
  static constexpr Field fields[]{
      field<&BlockCreate::object_id>("object_id", object_id_help),
      field<&BlockCreate::table_ids>("table_ids", "Default: the whole object.", table_ids_rules),
      field<&BlockCreate::date_from>("date_from", "Local, such as 2027-03-27T18:00.", required_time_rules),
      field<&BlockCreate::date_till>("date_till", "Local.", required_time_rules),
      field<&BlockCreate::reason>("reason", "For the staff.", remarks_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    const Floor& floor = *TRY(desk.venue->choose_floor(object_id));
    const auto tables = TRY(floor.read_tables(table_ids));
    const Claim claim{.object_id = floor.object.id,
                      .title = floor.object.name,
                      .date_from = TRY(desk.venue->read_time(date_from, "date_from")),
                      .date_till = TRY(desk.venue->read_time(date_till, "date_till")),
                      .table_ids = floor.ids_of(tables),
                      .currency = desk.settings().currency,
                      .source = Source::block};
    if (claim.date_till <= claim.date_from || claim.date_till > claim.date_from + std::chrono::days(92)) {
      return fail(Code::invalid, "date_till: must be after date_from, by at most 92 days");
    }
    TRY(check_free(desk, floor, span_of(claim), tables));
    auto block = TRY(new_booking(desk, claim, {}));
    block.pinned = true;
    block.staff_notes = reason;
    TRY(save_booking(desk, block));
    return show_booking(desk, block, Audience::staff);
  }
};

struct BlockRelease {
  Id block_id = 0;

  static constexpr About about = staff_tool({.name = "block_release",
                                             .summary = "Lift a block. Tier 2.",
                                             .effect = Effect::update,
                                             .right = "booking_create"});
  static constexpr Field fields[]{field<&BlockRelease::block_id>("block_id", "The block's id.", id_rules)};

  Result<RawJson> run(Call& call) const {
    const Desk desk = TRY(open_desk(call));
    auto block = Table<Booking>(call.store).get(block_id);
    if (!block || block->source != Source::block) return no_such_record("block_id", "block", block_id);
    block->status = Status::cancelled;
    TRY(save_booking(desk, *block));
    TRY(offer_freed(desk, *block));
    return show_booking(desk, *block, Audience::staff);
  }
};

constexpr Tool tools[]{tool<FloorStatus>(),  tool<TableSuggest>(), tool<TableAssign>(), tool<TableSwap>(),
                       tool<WalkinCreate>(), tool<BlockCreate>(),  tool<BlockRelease>()};

}  // namespace

std::span<const Tool> floor_tools() { return tools; }

}  // namespace portico::booking
