#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/store.hpp"
#include "shared/zone.hpp"
#include "worker/packs/booking/layout.hpp"
#include "worker/packs/booking/seating/table_set.hpp"

// The settings, floor plans and hours in the form that a search needs, made once and cached.
namespace portico::booking {

// A service day runs from 05:00 to 05:00, so 00:30 is 24:30 of the day before.
inline constexpr Minutes day_starts = std::chrono::hours(5);
inline constexpr Minutes pacing_period{15};

struct ServiceTime {
  Date date;
  Minutes clock;
};

[[nodiscard]] Result<Minutes> read_service_clock(std::string_view text, std::string_view argument);
// Refuses years in which no table is booked, so that no later sum can overflow.
[[nodiscard]] Result<> check_date(Date date, std::string_view argument);

// Refuses a fraction that the currency does not have.
[[nodiscard]] Result<> check_amount(Money amount, std::string_view currency, std::string_view argument);

// A table, or a combination.
struct Option {
  TableSet tables;
  std::int32_t min = 0;
  std::int32_t max = 0;
  Channel channel = Channel::online;

  [[nodiscard]] bool fits(std::int64_t number) const { return min <= number && number <= max; }
};

// A shift's hours.
struct Sitting {
  std::string name;
  Minutes first{};
  Minutes last{};
  Minutes interval{};
  Minutes reset{};
  // By rising party size.
  std::vector<TurnTime> turn_times;
  Caps caps;
  std::vector<std::pair<Minutes, Caps>> slot_caps;

  template <class B>
  [[nodiscard]] static Result<Sitting> of(const HoursOf<B>& hours) {
    return make({{},
                 hours.name,
                 hours.first_seating,
                 hours.last_seating,
                 hours.interval_minutes,
                 hours.turn_times,
                 hours.reset_minutes,
                 hours.pacing});
  }
  [[nodiscard]] static Result<Sitting> make(const Hours& hours);

  [[nodiscard]] Minutes turn_time(std::int64_t number) const;
  [[nodiscard]] Caps caps_at(Minutes clock) const;
};

struct SpecialDays {
  std::string name;
  Date first;
  Date last;
  std::vector<Sitting> sittings;
};

// An object with all that belongs to it.
struct Floor {
  Object object;
  std::vector<DiningTable> tables;
  // In the order in which they are tried: tables from the smallest up, then combinations.
  std::vector<Option> options;
  // By channel: how many tables its parties may have.
  std::array<std::int32_t, 3> tables_up_to{};
  // From Monday. Each day's sittings are in order.
  std::array<std::vector<Sitting>, 7> week;
  // Where several cover a day, the first holds: the shortest, then the newest.
  std::vector<SpecialDays> exceptions;

  [[nodiscard]] const SpecialDays* exception_on(Date date) const;
  [[nodiscard]] std::span<const Sitting> sittings_on(Date date) const;
  [[nodiscard]] const Sitting* sitting_at(ServiceTime time) const;

  [[nodiscard]] const DiningTable* find_table(Id id) const;
  // Passes over the tables that no longer exist.
  [[nodiscard]] TableSet set_of(std::span<const Id> ids) const;
  [[nodiscard]] Result<TableSet> read_tables(std::span<const Id> ids) const;
  [[nodiscard]] std::vector<Id> ids_of(const TableSet& set) const;
  // The most that these tables seat: as a declared option, or else side by side.
  [[nodiscard]] std::int64_t seats_at(const TableSet& set) const;
};

struct Venue {
  Settings settings;
  Zone zone;
  std::vector<Floor> floors;
  bool has_events = false;

  [[nodiscard]] static std::shared_ptr<const Venue> load(Store& store);
  // Must follow each change of an object, table, shift, exception or event.
  static void mark_changed(Store& store);

  [[nodiscard]] const Floor* find_floor(std::optional<Id> object_id) const;
  // Without an id: the only object, or else the only active one.
  [[nodiscard]] Result<const Floor*> choose_floor(std::optional<Id> object_id) const;

  [[nodiscard]] ServiceTime service_time(Instant instant) const;
  [[nodiscard]] Instant start_of(Date date) const { return zone.reaches(date, day_starts); }
  // A local time or one with an offset, on a whole minute.
  [[nodiscard]] Result<Instant> read_time(std::string_view text, std::string_view argument) const;
  // `; please call …`, or what to do without a phone number.
  [[nodiscard]] std::string call_us() const;

  [[nodiscard]] std::size_t size_in_bytes() const;
};

}  // namespace portico::booking
