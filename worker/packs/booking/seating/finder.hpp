#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/booking/seating/board.hpp"

// The one place that decides whether a party can come at a time.
namespace portico::booking {

// Which rules hold. Tables and capacity always do.
enum class Rigor : std::uint8_t { tables_only, hours_and_pacing, all };

struct Wish {
  std::int64_t number = 0;
  Channel channel = Channel::staff;
  Rigor rigor = Rigor::all;
  bool unverified = false;
  bool is_hold = false;
  // In place of the turn time.
  std::optional<Minutes> length;
  // The stay that is being changed, its start, which it may always keep, and its tables, which it keeps if it can.
  Id own = 0;
  std::optional<Instant> own_start;
  TableSet own_tables;
  // Those tables and no others, whatever their seats.
  bool only_own_tables = false;
};

enum class Obstacle : std::uint8_t {
  inactive,
  party_size,
  past,
  too_soon,
  too_far_ahead,
  closed,
  not_a_seating_time,
  blocked,
  pacing,
  full,
  online_limit,
  hold_limit,
};
constexpr auto choices(Obstacle) {
  return std::array{"inactive"sv,     "party_size"sv,         "past"sv,    "too_soon"sv, "too_far_ahead"sv,
                    "closed"sv,       "not_a_seating_time"sv, "blocked"sv, "pacing"sv,   "full"sv,
                    "online_limit"sv, "hold_limit"sv};
}

// Whether another guest's cancellation could remove it.
constexpr bool can_clear(Obstacle obstacle) { return obstacle >= Obstacle::blocked; }

struct Placement : Seating {
  Instant from;
  Instant till;
  Minutes reset{};
};

struct DayOffer {
  std::vector<Placement> slots;
  // What stopped the time that got furthest.
  Obstacle obstacle = Obstacle::closed;
};

class Finder {
 public:
  Finder(Store& store, const Venue& venue, const Floor& floor, Wish wish)
      : store_(store), venue_(venue), floor_(floor), wish_(wish) {}

  [[nodiscard]] std::expected<Placement, Obstacle> place(Instant from);
  // The error gives the reason and nearby times.
  [[nodiscard]] Result<Placement> place_or_explain(Instant from);

  // A service day's times that `place` would take, in order.
  [[nodiscard]] DayOffer day(Date date, Minutes earliest = Minutes(0), Minutes latest = Minutes::max());
  // Up to three: that day's nearest, then those of the week after.
  [[nodiscard]] std::vector<Placement> nearby(Instant from);
  [[nodiscard]] std::string explain(Obstacle obstacle, Date date) const;

 private:
  [[nodiscard]] std::optional<Obstacle> check_party() const;
  [[nodiscard]] std::optional<Obstacle> check_time(Instant from, ServiceTime time, const Sitting* sitting) const;
  [[nodiscard]] std::expected<Placement, Obstacle> try_time(Instant from, ServiceTime time, const Sitting* sitting,
                                                            int& steps);
  [[nodiscard]] std::optional<Seating> find_tables(const Stay& party, int& steps);

  Store& store_;
  const Venue& venue_;
  const Floor& floor_;
  Wish wish_;
  std::optional<Board> board_;
};

}  // namespace portico::booking
