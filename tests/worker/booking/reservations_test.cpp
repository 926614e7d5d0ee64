#include <doctest/doctest.h>

#include "tests/support/outside.hpp"
#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

std::string times(const Asker& asker, std::int64_t number, std::string_view date = "2027-01-09") {
  return each(asker("availability_check", "'date':'", date, "','number':", number)["slots"], "time");
}

TEST_CASE("Mina finds a time at the demo restaurant, holds it, books, brings a fifth and cancels") {
  House house;
  const Asker& guest = house.visitor;
  CHECK(
      facts(guest("venue_info"), "name mode local_time hours.0.week.4.weekday hours.0.week.4.shifts.0.first_seating") ==
      "Trattoria Esempio reservations 2027-01-04T10:30:00+01:00 saturday 17:30");
  CHECK(facts(guest("object_list"), "items.0.name items.0.max_party") == "Restaurant 8");
  CHECK(facts(guest("availability_check", "'date':'2027-01-09','time':'19:30','number':4"),
              "available slots.0.date_till") == "true 2027-01-09T21:30:00+01:00");

  const auto hold = guest("hold_create", "'date_from':'2027-01-09T19:30','number':4");
  CHECK(facts(hold, "status expires_at") == "held 2027-01-04T10:40:00+01:00");
  const auto order = concat("'hold_token':", hold["hold_token"].dump(), ',', mina, ",'remarks':'Window'");
  const auto booking = guest("booking_create", order);
  CHECK(facts(booking, "status number date_till change_until notification") ==
        "confirmed 4 2027-01-09T21:30:00+01:00 2027-01-09T17:30:00+01:00 not_sent");
  CHECK(guest("booking_create", order).dump() == booking.dump());
  CHECK(!is_stored(house.server, text(booking["manage_token"])));
  CHECK(house.tables_of(booking) == "T5");

  house.server.restart();
  CHECK(facts(guest("booking_update", proof(booking), ",'number':5"), "number remarks") == "5 Window");
  CHECK(house.tables_of(booking) == "T9");
  CHECK(facts(guest("booking_cancel", proof(booking), ",'reason':'Ill'"), "status can_change") == "cancelled false");
  CHECK(facts(guest("booking_cancel", proof(booking)), "status") == "cancelled");
  CHECK(facts(house.operations("booking_list"), "items.0.cancel_reason items.1") == "Ill -");
}

TEST_CASE("six at 19:30 get the smallest table, then a combination, then the reason and three other times") {
  House house;
  const auto t1 = house.furnish({8, 6, 4, 4});
  house.change("table_update", "'id':", t1 + 2, ",'combinations':[{'tables':[", t1 + 3, "],'min':5,'max':8}]");
  CHECK(house.tables_of(house.book("19:30", 6)) == "T2");
  CHECK(house.tables_of(house.book("19:30", 6)) == "T1");
  CHECK(house.tables_of(house.book("19:30", 6)) == "T3 T4");
  CHECK(house.book("19:30", 2).error ==
        "date_from: fully booked for a party of 2 [full]; nearby times: 2027-01-09T18:00:00+01:00, "
        "2027-01-09T21:30:00+01:00, 2027-01-09T22:00:00+01:00");
  const auto refusal = house.visitor("availability_check", "'date':'2027-01-09','time':'19:30','number':6");
  CHECK(facts(refusal, "available reason waitlist") == "false full true");
  CHECK(each(refusal["alternatives"], "date_from") ==
        "2027-01-09T21:30:00+01:00 2027-01-09T22:00:00+01:00 2027-01-16T19:30:00+01:00");
}

TEST_CASE("an unpinned booking moves over to make room, and a pinned one does not") {
  House house;
  const auto t1 = house.furnish({2, 2});
  const auto early = house.book("18:00", 2);
  const auto late = house.book("20:00", 2);
  const auto assign = [&](const Answer& booking, std::int64_t table, std::string_view pin) {
    CHECK(
        house
            .operations("table_assign", "'booking_id':", booking["id"].dump(), ",'table_ids':[", table, "],'pin':", pin)
            .error == "");
  };
  assign(early, t1, "true");
  assign(late, t1 + 1, "true");
  CHECK(!times(house.staff, 2).contains("19:00"));
  CHECK(cause(house.book("19:00", 2)) == "full");

  assign(late, t1 + 1, "false");
  CHECK(times(house.staff, 2).contains("19:00"));
  CHECK(house.tables_of(house.book("19:00", 2)) == "T2");
  CHECK(house.tables_of(late) == "T1");
}

TEST_CASE("a party that needs a chain of two moves is seated") {
  House house;
  const auto t1 = house.furnish({4, 3, 2});
  const auto two = house.book("19:00", 2);
  const auto three = house.book("19:00", 3);
  house.operations("table_assign", "'booking_id':", three["id"].dump(), ",'table_ids':[", t1, "],'pin':false");
  house.operations("table_assign", "'booking_id':", two["id"].dump(), ",'table_ids':[", t1 + 1, "],'pin':false");
  CHECK(times(house.staff, 4).contains("19:00"));
  CHECK(house.tables_of(house.book("19:00", 4)) == "T1");
  CHECK(house.tables_of(three) + house.tables_of(two) == "T2T3");
}

TEST_CASE("turn times follow the party, the reset follows the turn, and intervals are half-open") {
  House house;
  house.furnish({8}, "'first_seating':'12:00','last_seating':'22:00','reset_minutes':15");
  CHECK(facts(house.book("12:00", 2), "date_till") == "2027-01-09T13:30:00+01:00");
  CHECK(cause(house.book("13:44", 3)) == "full");
  CHECK(facts(house.book("13:45", 3), "date_till") == "2027-01-09T15:45:00+01:00");
  CHECK(facts(house.book("16:00", 7), "date_till") == "2027-01-09T18:30:00+01:00");
}

TEST_CASE("pacing and channels hold visitors back first, and an override takes its right and shares no table") {
  House house;
  const auto t1 = house.furnish({4, 4, 4, 4, 4},
                                "'first_seating':'18:00','last_seating':'22:00','pacing':{'online':4,"
                                "'total':8,'slots':[{'time':'20:00','total':2}]}");
  house.change("settings_update", "'visitor_share_percent':100");
  house.change("table_update", "'id':", t1 + 3, ",'channel':'staff'");
  house.change("table_update", "'id':", t1 + 4, ",'channel':'walk_in'");
  const auto online = [&](std::string_view time, std::string_view more = "") {
    return house.visitor("booking_create", "'date_from':'2027-01-09T", time, "','number':4,", mina, more);
  };
  CHECK(online("18:00").error == "");
  CHECK(cause(online("18:00")) == "pacing");
  CHECK(cause(online("18:20")) == "not_a_seating_time");
  CHECK(house.tables_of(house.book("18:00", 4)) == "T4");
  CHECK(cause(house.book("18:10", 1)) == "pacing");
  CHECK(cause(house.book("20:00", 3)) == "pacing");
  CHECK(cause(house.book("23:00", 2)) == "closed");
  CHECK(cause(online("18:00", ",'override':true")) == "override: needs the right booking_override");

  const auto forced = concat("'date_from':'2027-01-09T18:00','number':4,'override':true,", mina);
  Person host(house.server, "host", R"(["tool_use","tool_booking_create","booking_create"])");
  CHECK(cause(Asker{host.key(R"("door":"booking")")}("booking_create", forced)) ==
        "override: needs the right booking_override");
  host.set_rights(R"(["tool_use","tool_booking_create","booking_create","booking_override"])");
  CHECK(facts(Asker{host.key(R"("door":"booking")")}("booking_create", forced), "overridden_by") == "host@example.com");
  CHECK(house.staff("booking_create", forced).error == "");
  CHECK(cause(house.staff("booking_create", forced)) == "full");
  CHECK(house.server.admin("list_audit_entries", R"({"tool":"booking_override"})").each("actor") ==
        "owner@example.com host@example.com");
  CHECK(house.server.admin("list_booking_overrides").each("overridden_by") == "host@example.com owner@example.com");
}

TEST_CASE("a hold keeps the last table until it is released, or lapses without any timer") {
  House house;
  house.furnish({2});
  const auto hold = [&] { return house.visitor("hold_create", "'date_from':'2027-01-09T19:00','number':2"); };
  const auto first = "'hold_token':" + hold()["hold_token"].dump();
  CHECK(cause(house.book("19:30", 2)) == "full");
  CHECK(house.visitor("booking_create", first, ",'number':1,", mina).error.starts_with("hold_token: is for 2 at Room"));
  CHECK(facts(house.visitor("hold_release", first), "released") == "true");
  CHECK(facts(house.visitor("hold_release", first), "released") == "false");

  const auto second = "'hold_token':" + hold()["hold_token"].dump();
  house.server.host.time += std::chrono::minutes(10) - Duration(1);
  CHECK(!times(house.visitor, 2).contains("19:00"));
  house.server.host.time += Duration(1);
  CHECK(times(house.visitor, 2).contains("19:00"));
  CHECK(house.visitor("booking_create", second, ',', mina).error ==
        "hold_token: is unknown, used or has lapsed; start again");
}

TEST_CASE("a voice platform that retries makes one booking") {
  House house;
  const auto order = concat("'date_from':'2027-01-09T19:00','number':2,'idempotency_key':'call-17',", mina);
  CHECK(house.staff("booking_create", order).dump() == house.staff("booking_create", order).dump());
  CHECK(house.operations("booking_list").each("number") == "2");
}

TEST_CASE("a change ignores the booking's own table, keeps the original if it fails, and ends at the cut-off") {
  House house;
  house.furnish({4});
  const auto booking = house.visitor("booking_create", "'date_from':'2027-01-09T19:00','number':4,", mina);
  CHECK(house.book("21:30", 2).error == "");
  CHECK(each(house.visitor("availability_check", "'date':'2027-01-09','number':4,", proof(booking))["slots"], "time") ==
        "18:00 18:30 19:00 19:30");
  CHECK(house.visitor("booking_update", proof(booking), ",'date_from':'2027-01-09T19:30'").error == "");
  CHECK(cause(house.visitor("booking_update", proof(booking), ",'date_from':'2027-01-09T20:00','remarks':'x'")) ==
        "full");
  CHECK(cause(house.visitor("booking_update", proof(booking), ",'number':5")) == "party_size");
  CHECK(facts(house.visitor("booking_get", proof(booking)), "date_from number remarks") ==
        "2027-01-09T19:30:00+01:00 4 ");

  house.go_to("2027-01-09T17:31:00+01:00");
  CHECK(house.visitor("booking_cancel", proof(booking)).error ==
        "reference: guests could cancel until 2027-01-09T17:30:00+01:00; please call +49 30 23125000 [cutoff]");
  CHECK(cause(house.visitor("booking_update", proof(booking), ",'number':3")) == "cutoff");
  CHECK(facts(house.staff("booking_update", "'reference':", booking["reference"].dump(), ",'number':3"), "number") ==
        "3");
}

TEST_CASE("a guest whom staff booked between two seating times can still bring a friend") {
  House house;
  CHECK(facts(house.visitor("booking_update", proof(house.book("19:10", 3)), ",'number':4"), "number") == "4");
}

TEST_CASE("both of 2027's clock changes fall into a Saturday's service") {
  House house;
  house.furnish({2}, "'first_seating':'00:30','last_seating':'03:30','interval_minutes':60");
  const auto slots = [&](std::string_view date) {
    return each(house.visitor("availability_check", "'date':'", date, "','number':2")["slots"], "date_from");
  };
  CHECK(slots("2027-03-27") == "2027-03-28T00:30:00+01:00 2027-03-28T01:30:00+01:00 2027-03-28T03:30:00+02:00");
  CHECK(house.book("2027-03-28T02:30", 2).error == "date_from: the clocks in Europe/Berlin skip 02:30 on that day");
  CHECK(house.visitor("availability_check", "'date':'2027-03-27','time':'02:30','number':2").error ==
        "time: the clocks skip 02:30 in that night");
  CHECK(facts(house.book("2027-03-28T01:30", 2), "date_till") == "2027-03-28T04:00:00+02:00");
  CHECK(slots("2027-03-27") == "");
  CHECK(house.operations("booking_list", "'date':'2027-03-27'").each("number") == "2");
  CHECK(house.operations("booking_list", "'date':'2027-03-28'").each("number") == "");

  CHECK(slots("2027-10-30") ==
        "2027-10-31T00:30:00+02:00 2027-10-31T01:30:00+02:00 2027-10-31T02:30:00+02:00 2027-10-31T02:30:00+01:00 "
        "2027-10-31T03:30:00+01:00");
  CHECK(house.book("2027-10-31T02:30", 2).error ==
        "date_from: 02:30 comes twice on that day; give 2027-10-31T02:30:00+02:00 or 2027-10-31T02:30:00+01:00");
  CHECK(facts(house.book("2027-10-31T01:30", 2), "date_till") == "2027-10-31T02:00:00+01:00");
  CHECK(cause(house.book("2027-10-31T02:30:00+02:00", 2)) == "full");
  CHECK(house.book("2027-10-31T02:30:00+01:00", 2).error == "");
}

TEST_CASE("a New York evening, which spans two stored days, shares no table either") {
  House house;
  house.furnish({2}, "'first_seating':'21:00','last_seating':'01:00','interval_minutes':60");
  house.change("settings_update", "'time_zone':'america/new_york'");
  CHECK(facts(house.book("22:00", 2), "date_till") == "2027-01-09T23:30:00-05:00");
  CHECK(times(house.staff, 2) == "00:00 01:00");
}

TEST_CASE("a sauna without tables is booked by its capacity, and priced by the head") {
  House house;
  const auto sauna =
      concat("'object_id':", house.change("object_create", "'name':'Sauna','capacity':6,'price':12.5")["id"].dump());
  house.change("shift_create", sauna, ",'weekdays':['saturday'],'first_seating':'10:00','last_seating':'18:00',",
               "'turn_times':[{'minutes':60}]");
  CHECK(house.book("10:00", 4).error == "object_id: is required, since there are several objects");
  const auto book = [&](std::string_view time, int number) {
    return house.book(time, number, concat(sauna, ',', mina));
  };
  CHECK(facts(book("10:00", 4), "price table_ids") == "50.0 []");
  CHECK(book("11:00", 4).error == "");
  CHECK(cause(book("10:30", 3)) == "full");
  CHECK(book("10:30", 2).error == "");
}

TEST_CASE("odd dates, times and contacts are refused by name") {
  House house;
  const auto reason_on = [&](std::string_view date) {
    return facts(house.visitor("availability_check", "'date':'", date, "','number':2"), "reason");
  };
  CHECK(reason_on("0001-01-01") == "date: must be in the years 2000 to 2199");
  CHECK(reason_on("2027-01-02") + reason_on("2027-01-04") + reason_on("2199-12-31") == "pastclosedtoo_far_ahead");
  CHECK(house.book("9999-12-31T23:59", 2).error == "date_from: must be in the years 2000 to 2199");
  CHECK(house.book("19:00:30", 2).error == "date_from: must be a whole minute");
  CHECK(house.book("19:00", 9).error == "number: parties of 1 to 8 can book; please call +49 30 23125000 [party_size]");
  CHECK(house.book("19:00", 2, "'contact':{'name':'A\\nBcc: x'}").error == "contact.name: must be a name, on one line");
  CHECK(house.visitor("booking_create", "'date_from':'2027-01-09T19:00','number':2,'contact':{'name':'A'}").error ==
        "contact: needs an email address or a phone number");
  house.go_to("2027-01-09T18:45:00+01:00");
  CHECK(cause(house.book("19:00", 2)) == "too_soon");
}

TEST_CASE("availability reads nothing but its own day, however much else is stored") {
  House house;
  for (const auto* day : {"05", "06", "07", "09", "12"})
    CHECK(house.book(concat("2027-01-", day, "T19:00"), 2).error == "");
  const auto before = times(house.staff, 2);
  // Reading a damaged row would trap.
  int damaged = 0;
  for (int day = 0; auto& [key, value] : house.server.host.rows) {
    const bool is_another_day = key.starts_with("booking/day/") && ++day != 4;
    if (!is_another_day && !key.starts_with("row/booking/") && !key.starts_with("index/booking/")) continue;
    value = "\xff";
    ++damaged;
  }
  house.server.restart();
  CHECK(damaged > 20);
  CHECK(times(house.staff, 2) == before);
}

TEST_CASE("a guest cannot book the private room for six and then come alone") {
  House house;
  house.change("object_update", "'id':1,'min_party':5");
  const auto booking = house.book("19:00", 6);
  CHECK(cause(house.visitor("booking_update", proof(booking), ",'number':1")) == "party_size");
  CHECK(facts(house.visitor("booking_update", proof(booking), ",'number':5"), "number") == "5");
  CHECK(facts(house.operations("booking_move", "'booking_id':1,'number':1"), "number") == "1");
}

}  // namespace
}  // namespace portico::testing
