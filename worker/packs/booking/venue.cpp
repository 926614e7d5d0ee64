#include "worker/packs/booking/venue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/event.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::booking {
namespace {

namespace chrono = std::chrono;

// Keeps a short list in order, after its equals.
template <class T, class Key>
void insert_in_order(std::vector<T>& list, T item, Key key) {
  const auto place = std::ranges::upper_bound(list, std::invoke(key, item), {}, key);
  list.insert(place, std::move(item));
}

// Hours were checked when they were stored.
void add_sitting(std::vector<Sitting>& day, Result<Sitting> sitting) {
  if (sitting) insert_in_order(day, *std::move(sitting), &Sitting::first);
}

void add_options(Floor& floor) {
  const auto add = [&floor](std::span<const Id> ids, std::int64_t min, std::int64_t max) {
    Option option{floor.set_of(ids), static_cast<std::int32_t>(min), static_cast<std::int32_t>(max)};
    for (const DiningTable& table : floor.tables) {
      if (option.tables.has(table.bit)) option.channel = std::max(option.channel, table.channel);
    }
    // Among equals, whoever may use a table that visitors cannot have takes that one.
    insert_in_order(floor.options, option, [](const Option& each) {
      return std::tuple(each.tables.size() > 1, each.max, each.tables.size(), -std::to_underlying(each.channel));
    });
  };
  for (const DiningTable& table : floor.tables) {
    for (auto& count : std::span(floor.tables_up_to).subspan(std::to_underlying(table.channel))) ++count;
    add({&table.id, 1}, table.min_seats, table.max_seats);
    for (auto [ids, min, max] : table.combinations) {
      ids.push_back(table.id);
      add(ids, min, max);
    }
  }
}

Venue make_venue(Store& store, Settings settings) {
  Venue venue{.zone = Zone::known(settings.time_zone), .has_events = !Table<Event>(store).list({.limit = 1}).empty()};
  venue.settings = std::move(settings);
  const auto tables = Table<DiningTable>(store).list();
  const auto shifts = Table<Shift>(store).list();
  const auto exceptions = Table<Exception>(store).list({.reverse = true});
  for (Object& object : Table<Object>(store).list()) {
    Floor& floor = venue.floors.emplace_back(std::move(object));
    const Id id = floor.object.id;
    for (const DiningTable& table : tables) {
      if (table.object_id == id) floor.tables.push_back(table);
    }
    add_options(floor);
    for (const Shift& shift : shifts) {
      if (shift.object_id != id) continue;
      for (const Weekday day : shift.weekdays) add_sitting(floor.week[std::to_underlying(day)], Sitting::of(shift));
    }
    for (const Exception& exception : exceptions) {
      if (exception.object_id.value_or(id) != id) continue;
      SpecialDays days{exception.name, exception.date_from, exception.date_till.value_or(exception.date_from)};
      for (const Hours& hours : exception.shifts) add_sitting(days.sittings, Sitting::make(hours));
      insert_in_order(floor.exceptions, std::move(days),
                      [](const SpecialDays& each) { return each.last - each.first; });
    }
  }
  return venue;
}

Minutes in_service_day(Minutes clock) { return clock < day_starts ? clock + chrono::days(1) : clock; }

}  // namespace

Result<Minutes> read_service_clock(std::string_view text, std::string_view argument) {
  const auto clock = parse_clock(text);
  if (!clock) return fail(Code::invalid, argument, ": must be a time of day, such as 19:30");
  return in_service_day(*clock);
}

Result<> check_date(Date date, std::string_view argument) {
  constexpr Date first = chrono::year(2000) / 1 / 1;
  constexpr Date last = chrono::year(2199) / 12 / 31;
  if (date < first || date > last) return fail(Code::invalid, argument, ": must be in the years 2000 to 2199");
  return {};
}

Result<> check_amount(Money amount, std::string_view currency, std::string_view argument) {
  const auto decimals = Currency::parse(currency).value_or(Currency{}).decimals();
  if (amount.at_most_decimals() % Money{1, decimals}.at_most_decimals() == 0) return {};
  return fail(Code::invalid, argument, ": ", currency, " has ", decimals, " decimals");
}

Result<Sitting> Sitting::make(const Hours& hours) {
  Sitting sitting{.name = hours.name,
                  .first = TRY(read_service_clock(hours.first_seating, "first_seating")),
                  .last = TRY(read_service_clock(hours.last_seating, "last_seating")),
                  .interval = Minutes(hours.interval_minutes),
                  .reset = Minutes(hours.reset_minutes),
                  .caps = hours.pacing};
  if (sitting.last < sitting.first) {
    return fail(Code::invalid, "last_seating: must not be before first_seating; a day runs from 05:00 to 04:59");
  }
  for (const TurnTime& turn : hours.turn_times) {
    if (std::ranges::contains(sitting.turn_times, turn.up_to, &TurnTime::up_to)) {
      return fail(Code::invalid, "turn_times: two are for parties up to ", turn.up_to);
    }
    insert_in_order(sitting.turn_times, turn, &TurnTime::up_to);
  }
  for (const SlotCaps& slot : hours.pacing.slots) {
    const auto clock = TRY(read_service_clock(slot.time, "pacing.slots.time"));
    if (clock % pacing_period != Minutes(0)) return fail(Code::invalid, "pacing.slots.time: must be a quarter hour");
    sitting.slot_caps.emplace_back(
        clock, Caps{slot.online ? slot.online : sitting.caps.online, slot.total ? slot.total : sitting.caps.total});
  }
  return sitting;
}

Minutes Sitting::turn_time(std::int64_t number) const {
  const auto found = std::ranges::lower_bound(turn_times, number, {}, &TurnTime::up_to);
  return Minutes(found == turn_times.end() ? turn_times.back().minutes : found->minutes);
}

Caps Sitting::caps_at(Minutes clock) const {
  const auto found = std::ranges::find(slot_caps, clock - clock % pacing_period, &std::pair<Minutes, Caps>::first);
  return found == slot_caps.end() ? caps : found->second;
}

const SpecialDays* Floor::exception_on(Date date) const {
  const auto covers = [date](const SpecialDays& days) { return days.first <= date && date <= days.last; };
  const auto found = std::ranges::find_if(exceptions, covers);
  return found == exceptions.end() ? nullptr : &*found;
}

std::span<const Sitting> Floor::sittings_on(Date date) const {
  const SpecialDays* special = exception_on(date);
  return special ? special->sittings : week[chrono::weekday(date).iso_encoding() - 1];
}

const Sitting* Floor::sitting_at(ServiceTime time) const {
  for (const Sitting& sitting : sittings_on(time.date)) {
    if (sitting.first <= time.clock && time.clock <= sitting.last) return &sitting;
  }
  return nullptr;
}

const DiningTable* Floor::find_table(Id id) const {
  const auto found = std::ranges::find(tables, id, &DiningTable::id);
  return found == tables.end() ? nullptr : &*found;
}

TableSet Floor::set_of(std::span<const Id> ids) const {
  TableSet set;
  for (const Id id : ids) {
    if (const DiningTable* table = find_table(id)) set.add(table->bit);
  }
  return set;
}

Result<TableSet> Floor::read_tables(std::span<const Id> ids) const {
  for (const Id id : ids) {
    if (!find_table(id)) return fail(Code::not_found, "table_ids: ", object.name, " has no table ", id);
  }
  return set_of(ids);
}

std::vector<Id> Floor::ids_of(const TableSet& set) const {
  std::vector<Id> ids;
  for (const DiningTable& table : tables) {
    if (set.has(table.bit)) ids.push_back(table.id);
  }
  return ids;
}

std::int64_t Floor::seats_at(const TableSet& set) const {
  std::int64_t seats = 0;
  for (const Option& option : options) {
    if (option.tables == set) seats = std::max<std::int64_t>(seats, option.max);
  }
  if (seats > 0) return seats;
  for (const DiningTable& table : tables) seats += set.has(table.bit) ? table.max_seats : 0;
  return seats;
}

// The venue is cached under the key of the settings, so writing those again drops it.
std::shared_ptr<const Venue> Venue::load(Store& store) {
  auto venue = store.cached(Settings::key, [&store](std::string&& bytes) {
    return unpack<Settings>(bytes).transform([&store](Settings&& stored) { return make_venue(store, stored); });
  });
  return venue ? venue : std::make_shared<const Venue>(make_venue(store, {}));
}

void Venue::mark_changed(Store& store) {
  store.put(std::string(Settings::key), store.get(Settings::key).value_or(pack(Settings{})));
}

const Floor* Venue::find_floor(std::optional<Id> object_id) const {
  const auto found = std::ranges::find(floors, object_id, [](const Floor& floor) { return floor.object.id; });
  return found == floors.end() ? nullptr : &*found;
}

Result<const Floor*> Venue::choose_floor(std::optional<Id> object_id) const {
  if (const Floor* floor = find_floor(object_id)) return floor;
  if (object_id) return no_such_record("object_id", Object::table, *object_id);
  if (floors.empty()) return fail(Code::invalid, "object_id: there is no object yet");
  if (floors.size() == 1) return &floors.front();
  const auto is_active = [](const Floor& floor) { return floor.object.active; };
  if (std::ranges::count_if(floors, is_active) == 1) return &*std::ranges::find_if(floors, is_active);
  return fail(Code::invalid, "object_id: is required, since there are several objects");
}

ServiceTime Venue::service_time(Instant instant) const {
  const auto local = chrono::floor<Minutes>(instant + zone.offset_at(instant));
  const auto date = chrono::floor<chrono::days>(local - day_starts);
  return {date, local - date};
}

Result<Instant> Venue::read_time(std::string_view text, std::string_view argument) const {
  const auto instant = TRY(zone.parse(text, argument));
  TRY(check_date(chrono::floor<chrono::days>(instant), argument));
  if (instant != chrono::floor<Minutes>(instant)) return fail(Code::invalid, argument, ": must be a whole minute");
  return instant;
}

std::string Venue::call_us() const {
  return settings.phone.empty() ? "; please contact the venue" : "; please call " + settings.phone;
}

std::size_t Venue::size_in_bytes() const {
  constexpr std::size_t bytes_a_part = 512;
  std::size_t parts = 20;
  for (const Floor& floor : floors) parts += 20 + floor.options.size() + floor.exceptions.size();
  return parts * bytes_a_part;
}

}  // namespace portico::booking
