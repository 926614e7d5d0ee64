// Random histories against models that know nothing of the engine, and try every assignment.
#include <algorithm>
#include <map>
#include <random>

#include <doctest/doctest.h>

#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

using std::chrono::minutes;
using Tables = std::uint64_t;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int operator()(std::size_t sides) { return static_cast<int>(engine_() % sides); }

 private:
  std::mt19937 engine_;
};

Instant instant_of(JsonView value) { return parse_instant(text(value)).value_or(Instant()); }

Tables tables_in(JsonView ids) {
  Tables tables = 0;
  for (const auto id : ids.items()) tables |= Tables{1} << id.integer().value_or(0);
  return tables;
}

// A Saturday night with seatings each half hour from 23:00 to 03:30.
struct Night {
  std::string_view date;
  std::string_view first_seating;
  // Two are lost when the clocks go forward, and two gained when they go back.
  int seatings;
};

struct Party {
  Instant from;
  Instant till;
  int number = 0;
  // A hold's token or a booking's proof, as arguments.
  std::string proof;
  std::int64_t id = 0;
  Instant expires_at = Instant::max();
  bool pinned = false;
  // As the server last reported them. A hold's are never told.
  Tables tables = 0;
};

struct Choice {
  Tables tables;
  int min;
  int max;
};

class Restaurant {
 public:
  Restaurant(const Night& night, unsigned seed) : night_(night), dice_(seed) {
    const auto first = house_.furnish({2, 2, 4, 4},
                                      "'first_seating':'23:00','last_seating':'03:30','interval_minutes':30,"
                                      "'reset_minutes':10,'pacing':{'total':9}");
    for (int index = 0; const int seats : {2, 2, 4, 4}) choices_.push_back({Tables{1} << (first + index++), 1, seats});
    house_.change("table_update", "'id':", first, ",'combinations':[{'tables':[", first + 2, "],'min':5,'max':6}]");
    choices_.push_back({Tables{5} << first, 5, 6});
    house_.go_to(concat(night.date, "T08:00:00Z"));
  }

  void step() {
    const int roll = dice_(20);
    if (roll < 8) {
      add(roll < 3);
    } else if (roll < 17 && !parties_.empty()) {
      const auto party = parties_.begin() + dice_(parties_.size());
      party->id == 0 ? end_hold(party) : roll < 11 ? cancel(party) : roll < 15 ? move(*party) : assign(*party);
    } else if (roll < 19) {
      // Half of the time, no job runs.
      house_.server.host.time += minutes(dice_(9));
      dice_(2) == 0 ? house_.server.wait(Duration(0)) : house_.server.restart();
      std::erase_if(parties_, [this](const Party& party) { return party.expires_at <= house_.server.host.time; });
    } else {
      reconfigure();
    }
    compare_bookings();
    compare_offers();
  }

  std::map<std::string, int> seen;

 private:
  Party random_party() { return party_at(dice_(night_.seatings), 1 + dice_(6)); }

  Party party_at(int seating, int number) const {
    const Instant from = *parse_instant(night_.first_seating) + minutes(30 * seating);
    return {from, from + minutes(number <= 2 ? 90 : 120), number};
  }

  static std::string slot_of(const Party& party) {
    return concat("'date_from':'", to_text(party.from), "','number':", party.number);
  }
  static bool meet(const Party& a, const Party& b) {
    return a.from < b.till + minutes(10) && b.from < a.till + minutes(10);
  }

  bool keeps_pace(const Party& party, std::int64_t own = -1) const {
    int covers = party.number;
    for (const Party& other : parties_) covers += other.from == party.from && other.id != own ? other.number : 0;
    return covers <= cap_;
  }

  // Whether the parties without tables can all get some, beside those that have them.
  bool can_seat(std::vector<Party>& parties) const {
    const auto next = std::ranges::find(parties, Tables{0}, &Party::tables);
    if (next == parties.end()) return true;
    Tables busy = 0;
    for (const Party& other : parties) busy |= meet(*next, other) ? other.tables : 0;
    for (const auto& [tables, min, max] : choices_) {
      if ((tables & busy) != 0 || next->number < min || next->number > max) continue;
      next->tables = tables;
      const bool seated = can_seat(parties);
      next->tables = 0;
      if (seated) return true;
    }
    return false;
  }

  // Whether it fits with the bookings where they are, or with any one of them moved.
  bool fits_easily(const Party& party) const {
    auto trial = parties_;
    trial.push_back(party);
    for (Party& moved : trial) {
      if (moved.pinned || !meet(moved, party)) continue;
      const Tables tables = std::exchange(moved.tables, 0);
      if (can_seat(trial)) return true;
      moved.tables = tables;
    }
    return false;
  }

  void add(bool as_hold) {
    Party party = random_party();
    const auto answer = as_hold ? house_.staff("hold_create", slot_of(party))
                                : house_.staff("booking_create", slot_of(party), ',', mina);
    ++seen[answer.error.empty() ? "taken" : cause(answer)];
    if (!answer.error.empty()) return;
    CHECK(keeps_pace(party));
    party.id = answer["id"].integer().value_or(0);
    party.proof = as_hold ? "'hold_token':" + answer["hold_token"].dump() : proof(answer);
    if (as_hold) party.expires_at = house_.server.host.time + minutes(10);
    parties_.push_back(party);
  }

  void end_hold(std::vector<Party>::iterator hold) {
    const auto booking = house_.staff("booking_create", hold->proof, ',', mina);
    CHECK(booking.error == "");
    *hold = {hold->from, hold->till, hold->number, proof(booking), booking["id"].integer().value_or(0)};
  }

  void cancel(std::vector<Party>::iterator party) {
    CHECK(house_.staff("booking_cancel", party->proof).error == "");
    parties_.erase(party);
  }

  void move(Party& party) {
    const Party wanted = random_party();
    // Only shrinking follows other rules.
    if (wanted.from == party.from && wanted.number <= party.number) return;
    const auto moved = dice_(2) == 0
                           ? house_.staff("booking_update", party.proof, ',', slot_of(wanted))
                           : house_.operations("booking_move", "'booking_id':", party.id, ',', slot_of(wanted));
    if (!moved.error.empty()) return;
    ++seen["changed"];
    CHECK(keeps_pace(wanted, party.id));
    party = {wanted.from, wanted.till, wanted.number, party.proof, party.id};
    party.pinned = facts(house_.staff("booking_get", "'reference':", moved["reference"].dump()), "pinned") == "true";
  }

  void assign(Party& party) {
    const Tables table = choices_[dice_(choices_.size())].tables;
    const bool pin = dice_(2) == 0;
    const auto assigned = house_.operations("table_assign", "'booking_id':", party.id, ",'table_ids':[",
                                            std::countr_zero(table), "],'pin':", pin ? "true" : "false");
    if (!assigned.error.empty()) return;
    party.pinned = pin;
    party.tables = tables_in(assigned["table_ids"]);
  }

  // Another cap, a fifth table, or the end of that table if its guests can sit elsewhere.
  void reconfigure() {
    ++seen["applied"];
    if (dice_(3) == 0) {
      cap_ = 6 + dice_(8);
      CHECK(house_.change("shift_update", "'id':2,'pacing':{'total':", cap_, '}').error == "");
    } else if (choices_.size() == 5) {
      const auto table = house_.change("table_create", "'name':'Extra','min_seats':1,'max_seats':6");
      choices_.push_back({Tables{1} << table["id"].integer().value_or(0), 1, 6});
    } else if (!has_holds()) {
      const Tables extra = choices_.back().tables;
      const auto plan = house_.config("table_delete_plan", "'id':", std::countr_zero(extra));
      if (plan.dump().contains("stranded")) return;
      CHECK(house_.apply("table_delete", plan).error == "");
      choices_.pop_back();
      for (Party& party : parties_) party.pinned &= party.tables != extra;
    }
  }

  bool has_holds() const { return std::ranges::contains(parties_, 0, &Party::id); }

  void compare_bookings() {
    const auto listed = house_.operations("booking_list", "'status':'confirmed','date':'", night_.date, '\'');
    CHECK(listed["items"].size() == parties_.size() - std::ranges::count(parties_, 0, &Party::id));
    for (const auto item : listed["items"].items()) {
      const auto party = std::ranges::find(parties_, item["id"].integer(), &Party::id);
      if (party == parties_.end()) continue;
      CHECK((instant_of(item["date_from"]) == party->from && instant_of(item["date_till"]) == party->till &&
             item["number"].integer() == party->number));
      const Tables before = std::exchange(party->tables, tables_in(item["table_ids"]));
      if (before != 0 && before != party->tables) ++seen["moved over"];
      CHECK((before == 0 || before == party->tables || !party->pinned));
      CHECK(std::ranges::any_of(choices_,
                                [&](const Choice& c) { return c.tables == party->tables && party->number <= c.max; }));
    }
    bool is_shared = false;
    for (const Party& a : parties_) {
      for (const Party& b : parties_) is_shared |= &a != &b && meet(a, b) && (a.tables & b.tables) != 0;
    }
    CHECK(!is_shared);
    CHECK_MESSAGE(can_seat(parties_), "the holds have no room");
  }

  // Books each offer that needs moves, and some of the others.
  void compare_offers() {
    const int number = 1 + dice_(6);
    const auto day = house_.staff("availability_check", "'date':'", night_.date, "','number':", number);
    std::vector<Instant> offered;
    for (const auto slot : day["slots"].items()) offered.push_back(instant_of(slot["date_from"]));
    std::vector<Party> offers;
    for (int seating = 0; seating < night_.seatings; ++seating) {
      const Party party = party_at(seating, number);
      if (std::ranges::contains(offered, party.from)) {
        CHECK(keeps_pace(party));
        offers.push_back(party);
      } else if (keeps_pace(party) && !has_holds()) {
        CHECK_MESSAGE(!fits_easily(party), "not offered: ", slot_of(party));
      }
    }
    CHECK(offers.size() == offered.size());
    // Each is booked from the same stored state.
    const auto rows = house_.server.host.rows;
    for (const Party& offer : offers) {
      const bool is_hard = !has_holds() && [&] {
        auto trial = parties_;
        trial.push_back(offer);
        return !can_seat(trial);
      }();
      if (!is_hard && dice_(8) != 0) continue;
      ++seen[is_hard ? "offer that needs moves" : "offer"];
      CHECK(house_.staff("booking_create", slot_of(offer), ',', mina).error == "");
      house_.server.host.rows = rows;
      house_.server.restart();
    }
  }

  House house_;
  Night night_;
  Dice dice_;
  std::vector<Choice> choices_;
  std::vector<Party> parties_;
  int cap_ = 9;
};

TEST_CASE("whatever happens in a night, no table is shared and what is offered can be booked") {
  std::map<std::string, int> seen;
  for (unsigned seed = 1; const Night& night : {Night{"2027-01-09", "2027-01-09T22:00:00Z", 10},
                                                Night{"2027-03-27", "2027-03-27T22:00:00Z", 8},
                                                Night{"2027-10-30", "2027-10-30T21:00:00Z", 12}}) {
    Restaurant restaurant(night, seed++);
    for (int step = 0; step < 90; ++step) {
      INFO(night.date, ", step ", step);
      restaurant.step();
    }
    for (const auto& [what, count] : restaurant.seen) seen[what] += count;
  }
  for (const auto* what :
       {"taken", "full", "pacing", "changed", "moved over", "applied", "offer", "offer that needs moves"}) {
    CHECK_MESSAGE(seen[what] >= 3, std::string(what));
  }
}

}  // namespace
}  // namespace portico::testing
