#include <doctest/doctest.h>

#include "tests/support/outside.hpp"
#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

std::string set_status(House& house, int id, std::string_view status) {
  return facts(house.operations("booking_status_set", "'booking_id':", id, ",'status':'", status, '\''),
               "status tables");
}

TEST_CASE("the day's sheet has covers, pacing, tables and allergies, and the report adds the days up") {
  House house("data");
  house.operations("customer_update", "'customer_id':3,'allergies':'Nuts','notes':'Likes the hall','tags':['regular']");
  const auto sheet = house.operations("day_overview", "'date':'2027-01-09'");
  CHECK(facts(sheet, "bookings covers allergies.0.name allergies.0.allergies conflicts") == "5 16 Aylin Demir Nuts []");
  CHECK(facts(sheet["objects"][0]["pacing"][1], "time covers total_cap") == "18:30 4 24");
  CHECK(facts(sheet["items"][2], "date_from tables customer_notes") ==
        R"(2027-01-09T19:00:00+01:00 ["T9"] Likes the hall)");
  CHECK(facts(house.operations("day_overview", "'date':'2027-01-18'"), "events.0.name") == "Wines of Piedmont");

  const Person host(house.server, "host", R"(["tool_operations_use","tool_operations_day_overview","booking_view"])");
  CHECK(facts(Asker{host.key(R"("door":"operations")")}("day_overview", "'date':'2027-01-09'"),
              "items.2.allergies items.2.customer_notes") == "Nuts -");

  set_status(house, 5, "cancelled");
  const auto report = house.operations("occupancy_report", "'date_from':'2027-01-08','date_till':'2027-01-09'");
  // 1,440 seat minutes of 44 seats for seven hours.
  CHECK(facts(report, "days.0.covers days.1.covers days.1.occupancy_percent total.cancelled") == "0 13 8 1");
  CHECK(facts(house.operations("occupancy_report", "'date_from':'2000-01-01','date_till':'2199-01-01'"),
              "next_date_from") == "2001-01-01");
}

TEST_CASE("staff find bookings and guests by a part of a name, a number or a reference, and page through a day") {
  House house("data");
  const auto booking =
      house.book("2027-01-16T19:00", 2, "'contact':{'name':'Jo Müller-Lüdenscheid','phone':'+49 30 5550123'}");
  const auto customers = [&](std::string_view query) {
    return house.staff("customer_search", "'query':'", query, '\'').each("id");
  };
  CHECK(customers("muller") == "2 6");
  CHECK(customers("Mueller lüd") == "6");
  CHECK(customers("030 5550123") == "6");
  CHECK(customers("aylin@example.com") == "3");
  CHECK(customers("%") == "query: must hold a letter or a digit");
  CHECK(house.staff("booking_search", "'query':'Müller'").each("id") == "6 2");
  CHECK(house.staff("booking_search", "'query':'Müller','date_till':'2027-01-09'").each("id") == "2");
  CHECK(house.staff("booking_search", "'query':'", lower_case(text(booking["reference"])), '\'').each("id") == "6");
  CHECK(house.staff("booking_search", "'date_from':'2027-01-10'").each("id") == "6");

  const auto page = house.operations("booking_list", "'date':'2027-01-09','limit':3");
  CHECK(page.each("id") == "1 2 3");
  const auto rest =
      house.operations("booking_list", "'date':'2027-01-09','limit':3,'cursor':", page["next_cursor"].dump());
  CHECK(rest.each("id") + facts(rest, "next_cursor") == "4 5-");
  CHECK(house.operations("booking_list", "'status':'seated'").each("id") == "");
}

TEST_CASE("the host assigns and swaps tables, but never puts two parties at one") {
  House house;
  const auto t1 = house.furnish({2, 4, 4});
  const auto two = house.book("19:00", 2);
  const auto four = house.book("19:00", 4);
  const auto assign = [&](int id, std::int64_t table) {
    return facts(house.operations("table_assign", "'booking_id':", id, ",'table_ids':[", table, ']'), "tables pinned");
  };
  const auto suggested = house.operations("table_suggest", "'booking_id':1");
  CHECK(each(suggested["items"], "tables.0 current moves.0.tables.0") == "T1 true - T3 false - T2 false T3");
  CHECK(assign(1, t1 + 1) ==
        "table_ids: taken by booking 2 from 2027-01-09T19:00:00+01:00 until 2027-01-09T21:00:00+01:00");
  const auto swap = [&] { return house.operations("table_swap", "'booking_id':1,'other_booking_id':2").error; };
  CHECK(swap() == "table_ids: 2 seats are too few for a party of 4");
  CHECK(house.tables_of(two) + house.tables_of(four) == "T1T2");
  CHECK(assign(1, t1 + 2) == R"(["T3"] true)");
  CHECK(swap() == "");
  CHECK(house.tables_of(two) + house.tables_of(four) == "T2T3");
}

TEST_CASE("a no-show frees the table and is counted, and taking it back needs a table") {
  House house;
  house.furnish({2});
  house.book("19:00", 2);
  house.go_to("2027-01-09T19:14:00+01:00");
  CHECK(set_status(house, 1, "no_show") == "status: no_show is possible from 2027-01-09T19:15:00+01:00");
  CHECK(cause(house.operations("walkin_create", "'number':2")) == "full");
  house.go_to("2027-01-09T19:15:00+01:00");
  CHECK(facts(house.operations("day_overview"), "conflicts.0.problem") == "the guests are late");
  set_status(house, 1, "no_show");
  const auto counts = [&] {
    return facts(house.operations("customer_get", "'customer_id':1"), "visits no_shows items.0.id");
  };
  CHECK(counts() == "0 1 1");

  CHECK(facts(house.operations("walkin_create", "'number':2"), "status source date_till") ==
        "seated walk_in 2027-01-09T20:45:00+01:00");
  CHECK(set_status(house, 1, "seated") == "status: its table has gone to someone else, and no other is free");
  set_status(house, 2, "completed");
  CHECK(set_status(house, 1, "seated") == R"(seated ["T1"])");
  set_status(house, 1, "completed");
  CHECK(counts() == "1 0 1");
}

TEST_CASE("a party that lingers flags the next booking, and its table is given to nobody") {
  House house;
  const auto t1 = house.furnish({2, 2});
  house.change("table_update", "'id':", t1 + 1, ",'channel':'walk_in'");
  house.book("18:00", 2);
  house.book("21:30", 2, jonas);
  set_status(house, 1, "seated");
  house.go_to("2027-01-09T19:40:00+01:00");
  CHECK(each(house.operations("floor_status")["items"], "state next.name next.at_risk") ==
        "overstay Jonas Müller true free - -");
  CHECK(facts(house.operations("day_overview"), "conflicts.0.booking_id conflicts.0.problem") ==
        "2 booking 1 is overstaying at its table");
  CHECK(house.tables_of(house.operations("walkin_create", "'number':2")) == "T2");
  CHECK(cause(house.operations("walkin_create", "'number':2")) == "full");
  set_status(house, 1, "completed");
  CHECK(house.tables_of(house.operations("walkin_create", "'number':2,'table_ids':[", t1, ']')) == "T1");
  CHECK(each(house.operations("floor_status", "'at':'2027-01-09T22:00'")["items"], "state") == "reserved free");
}

TEST_CASE("a move keeps to hours and pacing unless it overrides, and a longer stay moves the next party over") {
  House house;
  house.furnish({4, 4});
  house.book("18:00", 2);
  const auto next = house.book("19:30", 2);
  const auto move = [&](std::string_view arguments) {
    return house.operations("booking_move", "'booking_id':1,", arguments);
  };
  set_status(house, 1, "seated");
  CHECK(facts(move("'date_till':'2027-01-09T20:30'"), "date_till tables") == R"(2027-01-09T20:30:00+01:00 ["T1"])");
  CHECK(house.tables_of(next) == "T2");
  CHECK(cause(move("'date_from':'2027-01-09T16:00'")) == "closed");
  CHECK(facts(move("'date_from':'2027-01-09T16:00','number':4,'override':true"), "date_till number") ==
        "2027-01-09T18:00:00+01:00 4");
  CHECK(move("'date_till':'2027-01-09T15:00'").error == "date_till: must be after date_from, by at most a day");
}

TEST_CASE("a block keeps tables for days, and is refused where guests are expected") {
  House house;
  const auto t1 = house.furnish({2, 2});
  const auto weeks = "'date_from':'2027-01-05T00:00','date_till':'2027-01-20T00:00'"sv;
  const auto block = house.operations("block_create", weeks, ",'table_ids':[", t1, "],'reason':'Wobbles'");
  CHECK(house.tables_of(house.book("2027-01-16T19:00", 2)) == "T2");
  CHECK(cause(house.book("2027-01-16T19:00", 2)) == "full");
  CHECK(each(house.operations("floor_status", "'at':'2027-01-16T19:00'")["items"], "state") == "blocked reserved");
  CHECK(house.operations("block_release", "'block_id':2").error == "block_id: there is no block 2");
  house.operations("block_release", "'block_id':", block["id"].dump());
  CHECK(house.operations("block_create", weeks).error.starts_with("table_ids: taken by booking 2"));
  CHECK(house.tables_of(house.book("2027-01-16T19:00", 2)) == "T1");
}

TEST_CASE("a burst pipe cancels Saturday, and nothing else") {
  House house("data");
  house.book("2027-01-10T19:00", 2);
  house.operations("payment_record", "'booking_id':2,'amount':40");
  const auto hold = house.visitor("hold_create", "'date_from':'2027-01-09T21:00','number':2");
  const auto plan = house.operations("bookings_cancel_plan", "'date':'2027-01-09','message':'A pipe burst.'");
  CHECK(each(plan["affected_bookings"], "refund") == "- 40.0 - - -");
  CHECK(house.operations("booking_list", "'status':'cancelled'").each("id") == "");
  CHECK(facts(house.apply("bookings_cancel", plan), "after.cancelled after.messages_not_sent") == "5 5");
  CHECK(house.operations("booking_list", "'status':'confirmed'").each("id") == "6");
  CHECK(facts(house.visitor("hold_release", "'hold_token':", hold["hold_token"].dump()), "released") == "false");

  const Person host(house.server, "host",
                    R"(["tool_operations_use","tool_operations_booking_status_set","booking_edit"])");
  CHECK(cause(Asker{host.key(R"("door":"operations")")}("booking_status_set", "'booking_id':6,'status':'cancelled'")) ==
        "status: cancelling needs the right booking_cancel");
}

TEST_CASE("an erased guest leaves no trace, and no more mail") {
  House house;
  house.furnish({2});
  house.connect_mail();
  const auto contact = "'contact':{'name':'Zoe Quill','email':'zoe@example.com','phone':'030 5559876'}"sv;
  const auto booking = house.book("19:00", 2, concat(contact, ",'remarks':'Wheelchair'"));
  house.visitor("waitlist_join", "'date':'2027-01-09','window':{'from':'19:00','till':'19:00'},'number':2,", contact);
  house.operations("customer_update", "'customer_id':1,'allergies':'Celery'");
  const auto plan = house.operations("customer_erase_plan", "'customer_id':1");
  CHECK(facts(plan, "tier before.name affected_bookings.0.booking_id") == "3 Zoe Quill 1");
  CHECK(facts(house.apply("customer_erase", plan), "after.bookings_anonymised after.waitlist_entries_erased") == "1 1");

  for (const auto* trace : {"Quill", "quill", "zoe", "5559876", "Wheelchair", "Celery"}) {
    CHECK_MESSAGE(!is_stored(house.server, trace), trace);
  }
  CHECK(house.visitor("booking_get", proof(booking)).error != "");
  CHECK(facts(house.operations("booking_list"), "items.0.status items.0.number") == "confirmed 2");
  house.go_to("2027-01-10T00:00:00Z");
  CHECK(house.new_mail() == "");
}

TEST_CASE("a cancellation that is taken back keeps its table for no longer than was checked") {
  House house;
  house.furnish({2}, "'first_seating':'18:00','last_seating':'22:00','reset_minutes':30");
  house.book("18:00", 2);
  set_status(house, 1, "cancelled");
  house.change("shift_update", "'id':2,'reset_minutes':0");
  house.book("19:30", 2, jonas);
  CHECK(set_status(house, 1, "confirmed") == R"(confirmed ["T1"])");
  CHECK(each(house.operations("floor_status", "'at':'2027-01-09T19:30'")["items"], "current.booking_id") == "2");
}

}  // namespace
}  // namespace portico::testing
