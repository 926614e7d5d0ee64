#include "worker/packs/booking/seating/finder.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/packs/booking/seating/load.hpp"

namespace portico::booking {
namespace {

namespace chrono = std::chrono;

// Chains of moves that are tried for one time, and for all the times of a day together.
constexpr int steps_for_one_time = 2000;
constexpr int steps_for_a_day = 24;

Minutes default_turn_time(std::int64_t number) { return Sitting{.turn_times = Hours().turn_times}.turn_time(number); }

}  // namespace

std::optional<Obstacle> Finder::check_party() const {
  const Object& object = floor_.object;
  if (floor_.tables.empty() && !object.capacity) return Obstacle::inactive;
  if (wish_.rigor != Rigor::all) return std::nullopt;
  if (!object.active) return Obstacle::inactive;
  if (wish_.number < object.min_party || wish_.number > object.max_party) return Obstacle::party_size;
  const auto suits = [this](const Option& option) {
    return option.fits(wish_.number) && (option.channel <= wish_.channel || option.tables == wish_.own_tables);
  };
  if (!floor_.tables.empty() && std::ranges::none_of(floor_.options, suits)) return Obstacle::party_size;
  return std::nullopt;
}

std::optional<Obstacle> Finder::check_time(Instant from, ServiceTime time, const Sitting* sitting) const {
  const bool is_new_time = wish_.rigor == Rigor::all && from != wish_.own_start;
  if (is_new_time) {
    const Instant now = store_.now();
    if (from < now) return Obstacle::past;
    if (from < now + Minutes(floor_.object.lead_minutes)) return Obstacle::too_soon;
    const chrono::days horizon(floor_.object.horizon_days);
    if (time.date > venue_.service_time(now).date + horizon) return Obstacle::too_far_ahead;
  }
  if (wish_.rigor == Rigor::tables_only) return std::nullopt;
  if (!sitting) return Obstacle::closed;
  const bool keeps_to_interval = is_new_time && wish_.channel == Channel::online;
  if (keeps_to_interval && (time.clock - sitting->first) % sitting->interval != Minutes(0)) {
    return Obstacle::not_a_seating_time;
  }
  return std::nullopt;
}

std::optional<Seating> Finder::find_tables(const Stay& party, int& steps) {
  if (floor_.tables.empty()) return Seating{};
  const auto is_own = [this](const Option& option) {
    return option.fits(wish_.number) && option.tables == wish_.own_tables;
  };
  if (!wish_.own_tables.empty() && (wish_.only_own_tables || std::ranges::any_of(floor_.options, is_own))) {
    if (!board_->find_clash(party.span, wish_.own_tables)) return Seating{wish_.own_tables};
    if (wish_.only_own_tables) return board_->seat_at(party, {wish_.own_tables});
  }
  return board_->seat(party, steps);
}

std::expected<Placement, Obstacle> Finder::try_time(Instant from, ServiceTime time, const Sitting* sitting,
                                                    int& steps) {
  if (const auto obstacle = check_time(from, time, sitting)) return std::unexpected(*obstacle);
  const Minutes turn = sitting ? sitting->turn_time(wish_.number) : default_turn_time(wish_.number);
  const Instant till = from + wish_.length.value_or(turn);
  const Minutes reset = sitting ? sitting->reset : Minutes(0);
  const Span span{to_moment(from), to_moment(till + reset)};
  if (!board_ || !board_->serves(span)) board_.emplace(store_, floor_, span, wish_.own);

  const Caps caps = wish_.rigor == Rigor::tables_only ? Caps{} : sitting->caps_at(time.clock);
  const Load load(board_->stays(), span);
  if (const auto obstacle = load.check_covers(wish_, floor_.object, caps)) return std::unexpected(*obstacle);
  auto seating =
      find_tables({.span = span, .number = static_cast<std::int32_t>(wish_.number), .channel = wish_.channel}, steps);
  if (!seating) return std::unexpected(Obstacle::full);
  if (wish_.unverified) {
    const auto obstacle = load.check_shares(wish_, venue_.settings, floor_, caps, seating->tables);
    if (obstacle) return std::unexpected(*obstacle);
  }
  return Placement{*std::move(seating), from, till, reset};
}

std::expected<Placement, Obstacle> Finder::place(Instant from) {
  if (const auto obstacle = check_party()) return std::unexpected(*obstacle);
  const ServiceTime time = venue_.service_time(from);
  int steps = steps_for_one_time;
  return try_time(from, time, floor_.sitting_at(time), steps);
}

DayOffer Finder::day(Date date, Minutes earliest, Minutes latest) {
  if (const auto obstacle = check_party()) return {.obstacle = *obstacle};
  std::vector<Placement> slots;
  std::optional<Obstacle> furthest;
  int steps = steps_for_a_day;
  const auto offer = [&](Instant from, Minutes clock, const Sitting& sitting) {
    auto placement = try_time(from, {date, clock}, &sitting, steps);
    if (placement) {
      slots.insert(std::ranges::upper_bound(slots, from, {}, &Placement::from), *std::move(placement));
    } else if (placement.error() > furthest) {
      furthest = placement.error();
    }
  };
  for (const Sitting& sitting : floor_.sittings_on(date)) {
    for (Minutes clock = sitting.first; clock <= std::min(sitting.last, latest); clock += sitting.interval) {
      const auto shown = clock < earliest ? std::nullopt : venue_.zone.showings(date, clock);
      if (shown) offer(shown->first, clock, sitting);
      if (shown && shown->last != shown->first) offer(shown->last, clock, sitting);
    }
  }
  return {std::move(slots), furthest.value_or(Obstacle::closed)};
}

std::vector<Placement> Finder::nearby(Instant from) {
  constexpr std::size_t wanted = 3;
  const auto [asked_date, clock] = venue_.service_time(from);
  const Date first = std::max(asked_date, venue_.service_time(store_.now()).date);
  std::vector<Placement> found;
  for (Date date = first; date <= first + chrono::weeks(1) && found.size() < wanted; date += chrono::days(1)) {
    auto slots = day(date).slots;
    const Instant ideal = venue_.zone.reaches(date, clock);
    const auto distance = [ideal](const Placement& slot) { return chrono::abs(slot.from - ideal); };
    // In order of time, the furthest is at one end.
    while (found.size() + slots.size() > wanted) {
      slots.erase(distance(slots.front()) > distance(slots.back()) ? slots.begin() : slots.end() - 1);
    }
    found.append_range(slots);
  }
  return found;
}

std::string Finder::explain(Obstacle obstacle, Date date) const {
  const Object& object = floor_.object;
  switch (obstacle) {
    case Obstacle::inactive:
      return concat(object.name, " takes no bookings");
    case Obstacle::party_size:
      if (wish_.number >= object.min_party && wish_.number <= object.max_party) {
        return concat("no table is for a party of ", wish_.number, venue_.call_us());
      }
      return concat("parties of ", object.min_party, " to ", object.max_party, " can book", venue_.call_us());
    case Obstacle::past:
      return "that time has passed";
    case Obstacle::too_soon:
      return concat("bookings need ", object.lead_minutes, " minutes' notice", venue_.call_us());
    case Obstacle::too_far_ahead:
      return concat("bookings open ", object.horizon_days, " days ahead");
    case Obstacle::closed: {
      const SpecialDays* special = floor_.exception_on(date);
      return concat(floor_.sittings_on(date).empty() ? "closed on that day" : "no seating at that time",
                    special && !special->name.empty() ? concat(" (", special->name, ')') : "");
    }
    case Obstacle::not_a_seating_time:
      return "that is not one of the seating times";
    case Obstacle::pacing:
      return "too many guests arrive in that quarter of an hour";
    case Obstacle::online_limit:
      return "no more can be booked online for that time" + venue_.call_us();
    case Obstacle::hold_limit:
      return "too much is on hold for that time; book it without a hold";
    case Obstacle::blocked:
    case Obstacle::full:
      break;
  }
  return concat("fully booked for a party of ", wish_.number);
}

Result<Placement> Finder::place_or_explain(Instant from) {
  auto placement = place(from);
  if (placement) return *std::move(placement);
  const Obstacle obstacle = placement.error();
  std::vector<std::string> times;
  if (obstacle != Obstacle::hold_limit) {
    for (const Placement& other : nearby(from)) times.push_back(venue_.zone.to_text(other.from));
  }
  return fail(Code::conflict, obstacle == Obstacle::party_size ? "number: " : "date_from: ",
              explain(obstacle, venue_.service_time(from).date), " [", name_of(obstacle), ']',
              times.empty() ? "" : "; nearby times: ", join(times, ", "));
}

}  // namespace portico::booking
