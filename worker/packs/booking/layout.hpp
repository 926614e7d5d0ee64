#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/packs/booking/settings.hpp"

// What can be reserved, and when: the records behind the config door.
namespace portico::booking {

inline constexpr std::int64_t largest_party = 1000;
inline constexpr Rules party_rules{.min = 1, .max = largest_party};
inline constexpr Rules name_rules{.required = true, .min = 1, .max = 120};
inline constexpr std::string_view object_id_help = "Needed only if there are several objects.";

struct Object : Record {
  using Base = Record;
  std::string name;
  std::string location;
  Id location_id = 1;
  std::optional<std::int64_t> capacity;
  std::int64_t min_party = 1;
  std::int64_t max_party = 12;
  std::int64_t lead_minutes = 30;
  std::int64_t horizon_days = 365;
  Money price;
  bool active = true;

  static constexpr std::string_view table = "object";
  static constexpr Field fields[]{
      field<&Object::name>("name", "Such as Restaurant or Terrace.", name_rules),
      field<&Object::location>("location", "Where it is.", {.max = 300}),
      field<&Object::location_id>("location_id", "Your own number for that site.", {.min = 1}),
      field<&Object::capacity>("capacity", "Most guests at once. An object without tables needs it.",
                               {.min = 1, .max = 5000}),
      field<&Object::min_party>("min_party", "The smallest party.", party_rules),
      field<&Object::max_party>("max_party", "The largest party.", party_rules),
      field<&Object::lead_minutes>("lead_minutes", "The least notice.", Settings::up_to_a_month),
      field<&Object::horizon_days>("horizon_days", "How far ahead it can be booked.", {.min = 0, .max = 1100}),
      field<&Object::price>("price", "Per person.", price_rules),
      field<&Object::active>("active", "Off, it takes no bookings.")};
  static constexpr Index indexes[]{{.fields = {"name"}, .unique = true}};
};

// A party may have the tables of its own channel, and of those before it.
enum class Channel : std::uint8_t { online, staff, walk_in };
constexpr auto choices(Channel) { return std::array{"online"sv, "staff"sv, "walk_in"sv}; }

struct Combination {
  std::vector<Id> tables;
  std::int64_t min = 1;
  std::int64_t max = 1;

  static constexpr Field fields[]{
      field<&Combination::tables>("tables", "Ids of the tables joined to this one.",
                                  {.required = true, .min = 1, .max = 12}),
      field<&Combination::min>("min", "The smallest party.", party_rules),
      field<&Combination::max>("max", "The largest party.", {.required = true, .min = 1, .max = largest_party})};
};

struct DiningTable : Record {
  using Base = Record;
  std::optional<Id> object_id;
  std::string name;
  std::string area;
  std::int64_t min_seats = 1;
  std::int64_t max_seats = 1;
  Channel channel = Channel::online;
  std::vector<Combination> combinations;
  // Its place in a TableSet, for as long as it exists.
  std::int64_t bit = 0;

  static constexpr std::string_view table = "table";
  static constexpr Field fields[]{
      field<&DiningTable::object_id>("object_id", object_id_help),
      field<&DiningTable::name>("name", "Such as T12.", name_rules),
      field<&DiningTable::area>("area", "Such as Window.", {.max = 120}),
      field<&DiningTable::min_seats>("min_seats", "The smallest party.", party_rules),
      field<&DiningTable::max_seats>("max_seats", "The largest party.",
                                     {.required = true, .min = 1, .max = largest_party}),
      field<&DiningTable::channel>("channel", "online: for anyone; staff: not for visitors; walk_in: kept free."),
      field<&DiningTable::combinations>("combinations", "Ways to join it to others.", {.max = 8}),
      secret<&DiningTable::bit>("bit")};
  static constexpr Index indexes[]{{.fields = {"object_id", "name"}, .unique = true}};
};

struct TurnTime {
  std::int64_t up_to = largest_party;
  std::int64_t minutes = 0;

  static constexpr Field fields[]{
      field<&TurnTime::up_to>("up_to", "The largest party that it is for.", party_rules),
      field<&TurnTime::minutes>("minutes", "How long the table is theirs.", {.required = true, .min = 5, .max = 1440})};
};

struct Caps {
  std::optional<std::int64_t> online;
  std::optional<std::int64_t> total;

  static constexpr Rules rules{.min = 0, .max = 100'000};
  static constexpr Field fields[]{field<&Caps::online>("online", "Most covers that visitors book.", rules),
                                  field<&Caps::total>("total", "Most covers in all.", rules)};
};

struct SlotCaps : Caps {
  using Base = Caps;
  std::string time;

  static constexpr Field fields[]{
      field<&SlotCaps::time>("time", "The quarter of an hour, such as 19:30.", {.required = true, .min = 1, .max = 5})};
};

struct Pacing : Caps {
  using Base = Caps;
  std::vector<SlotCaps> slots;

  static constexpr Field fields[]{field<&Pacing::slots>("slots", "Other caps at certain times.", {.max = 96})};
};

// The hours of a weekly shift, which is a record, and of an exception's, which is not.
template <class B>
struct HoursOf : B {
  using Base = B;
  std::string name;
  std::string first_seating;
  std::string last_seating;
  std::int64_t interval_minutes = 15;
  std::vector<TurnTime> turn_times{{2, 90}, {6, 120}, {largest_party, 150}};
  std::int64_t reset_minutes = 0;
  Pacing pacing;

  static constexpr Rules clock_rules{.required = true, .min = 1, .max = 5};
  static constexpr Field fields[]{
      field<&HoursOf::name>("name", "Such as Dinner.", {.max = 120}),
      field<&HoursOf::first_seating>("first_seating", "Wall-clock time, such as 17:30.", clock_rules),
      field<&HoursOf::last_seating>("last_seating", "Times before 05:00 are in the night after.", clock_rules),
      field<&HoursOf::interval_minutes>("interval_minutes", "Between offered times.", {.min = 5, .max = 720}),
      field<&HoursOf::turn_times>("turn_times", "By party size. Default: 90 minutes up to 2, 120 up to 6, then 150.",
                                  {.min = 1, .max = 20}),
      field<&HoursOf::reset_minutes>("reset_minutes", "To lay the table again.", {.min = 0, .max = 240}),
      field<&HoursOf::pacing>("pacing", "Caps on the covers that start in each quarter of an hour.")};
};

struct NoRecord {};
using Hours = HoursOf<NoRecord>;

enum class Weekday : std::uint8_t { monday, tuesday, wednesday, thursday, friday, saturday, sunday };
constexpr auto choices(Weekday) {
  return std::array{"monday"sv, "tuesday"sv, "wednesday"sv, "thursday"sv, "friday"sv, "saturday"sv, "sunday"sv};
}

struct Shift : HoursOf<Record> {
  using Base = HoursOf<Record>;
  std::optional<Id> object_id;
  std::vector<Weekday> weekdays;

  static constexpr std::string_view table = "shift";
  static constexpr Field fields[]{
      field<&Shift::object_id>("object_id", object_id_help),
      field<&Shift::weekdays>("weekdays", "The days on which it starts.", {.required = true, .min = 1, .max = 7})};
};

struct Exception : Record {
  using Base = Record;
  std::optional<Id> object_id;
  std::string name;
  Date date_from;
  std::optional<Date> date_till;
  bool closed = false;
  std::vector<Hours> shifts;

  static constexpr std::string_view table = "exception";
  static constexpr Field fields[]{
      field<&Exception::object_id>("object_id", "Default: all objects."),
      field<&Exception::name>("name", "Shown to guests, such as Summer break.", {.max = 120}),
      field<&Exception::date_from>("date_from", "The first day.", {.required = true}),
      field<&Exception::date_till>("date_till", "The last day. Default: the first."),
      field<&Exception::closed>("closed", "No service on these days."),
      field<&Exception::shifts>("shifts", "Or these, in place of the weekly ones.", {.max = 8})};
};

}  // namespace portico::booking
