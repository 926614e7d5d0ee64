#include <doctest/doctest.h>

#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

// All that is stored, but for the logs and the plans themselves.
std::string business_data(const House& house) {
  std::string data;
  for (const auto& [key, value] : house.server.host.rows) {
    if (!key.contains("audit") && !key.contains("/plan") && !key.contains("user_key")) data += key + value;
  }
  return data;
}

TEST_CASE("each entity is created, listed, changed and deleted through a plan") {
  struct Entity {
    std::string name;
    std::string_view fields;
  };
  House house;
  for (const auto& [name, fields] : {
           Entity{"table", "'max_seats':4"},
           Entity{"shift", "'weekdays':['monday'],'first_seating':'12:00','last_seating':'14:00'"},
           Entity{"exception", "'date_from':'2027-08-01','closed':true"},
           Entity{"event", "'date_from':'2027-02-01T19:00','date_till':'2027-02-01T22:00','capacity':9"},
           Entity{"object", "'capacity':4"},
       }) {
    INFO(name);
    const auto names = [&] { return house.config(name + "_list").each("name"); };
    const auto before = business_data(house);
    const auto plan = house.config(name + "_create_plan", "'name':'First',", fields);
    CHECK(facts(plan, "tier before after.name expires_at") == "2 null First 2027-01-04T10:45:00+01:00");
    CHECK(business_data(house) == before);
    const auto id = "'id':" + house.apply(name + "_create", plan)["id"].dump();
    CHECK(names().ends_with("First"));

    const auto update = house.config(name + "_update_plan", id, ",'name':'Second'");
    CHECK(facts(update, "before.name after.name") == "First Second");
    house.apply(name + "_update", update);
    CHECK(names().ends_with("Second"));

    const auto removal = house.config(name + "_delete_plan", id);
    CHECK(facts(removal, "tier after") == "3 null");
    CHECK(house.config(name + "_delete_apply", "'plan_id':", removal["plan_id"].dump()).error ==
          "confirm: must be true, since this plan is of tier 3");
    CHECK(names().ends_with("Second"));
    house.apply(name + "_delete", removal);
    CHECK(!names().ends_with("Second"));
  }
  CHECK(facts(house.config("table_list", "'limit':2,'cursor':3"), "items.0.name items.1.name next_cursor") ==
        "T3 T4 5");
  house.change("settings_update", "'hold_minutes':5");
  CHECK(facts(house.config("settings_get"), "hold_minutes name") == "5 Trattoria Esempio");
}

TEST_CASE("Ada plans, Ben applies, and applying again repeats the answer") {
  House house;
  const Person ada(house.server, "ada", R"(["tool_config_use","tool_config_table_create_plan","table_edit"])");
  const Person ben(house.server, "ben", R"(["tool_config_use","tool_config_table_create_apply","table_edit"])");
  const Asker planner{ada.key(R"("door":"config")")};
  const Asker applier{ben.key(R"("door":"config")")};
  const auto plan = "'plan_id':" + planner("table_create_plan", "'name':'New','max_seats':2")["plan_id"].dump();
  CHECK(cause(planner("table_create_apply", plan)) ==
        "table_create_apply needs the right tool_config_table_create_apply");
  CHECK(house.config("shift_create_apply", plan).error == "plan_id: is for table_create_apply");

  house.server.admin("update_door_settings", R"({"configLockOpen":false})");
  CHECK(cause(applier("table_create_apply", plan)) == "the config door is locked by the licensee");
  CHECK(cause(house.config("object_list")) == "the config door is locked by the licensee");
  house.server.admin("update_door_settings", R"({"configLockOpen":true})");
  house.server.restart();
  const auto first = applier("table_create_apply", plan);
  CHECK(facts(first, "applied id") == "true 13");
  house.server.wait(std::chrono::hours(1));
  CHECK(applier("table_create_apply", plan).dump() == first.dump());
  CHECK(house.config("table_list")["items"].size() == 13);
}

TEST_CASE("a stale or expired plan changes nothing") {
  House house;
  const auto refuses = [&](std::string_view change, const Answer& plan, std::string_view why = "plan_stale") {
    const auto before = business_data(house);
    CHECK(house.apply(change, plan).error.starts_with(why));
    CHECK(business_data(house) == before);
  };
  const auto rename = house.config("table_update_plan", "'id':1,'area':'Garden'");
  house.change("table_update", "'id':1,'max_seats':3");
  refuses("table_update", rename);

  const auto close = house.config("exception_create_plan", "'date_from':'2027-01-09','closed':true");
  const auto call_off = house.operations("bookings_cancel_plan", "'date':'2027-01-09'");
  house.book("19:00", 2);
  refuses("exception_create", close);
  refuses("bookings_cancel", call_off);

  const auto erase = house.operations("customer_erase_plan", "'customer_id':1");
  house.book("20:00", 2);
  refuses("customer_erase", erase);

  const auto twin = house.config("table_create_plan", "'name':'Twin','max_seats':2");
  house.change("table_create", "'name':'Twin','max_seats':4");
  refuses("table_create", twin);

  const auto slow = house.config("settings_update_plan", "'phone':'1'");
  house.server.wait(std::chrono::minutes(15));
  refuses("settings_update", slow, "plan_expired");
}

TEST_CASE("a plan that strands bookings becomes tier 3, and cancels none") {
  House house;
  const auto t1 = house.furnish({4, 4});
  const auto booking = house.book("21:30", 4);
  const auto effect = [&](std::string_view change, const std::string& arguments) {
    return facts(house.config(concat(change, "_plan"), arguments), "tier affected_bookings.0.effect");
  };
  CHECK(effect("shift_update", "'id':2,'first_seating':'19:00'") == "2 -");
  CHECK(effect("shift_update", "'id':2,'last_seating':'21:00'") == "3 stranded: it is outside the opening hours");
  CHECK(effect("settings_update", "'time_zone':'Asia/Tokyo'") == "3 stranded: it is outside the opening hours");
  CHECK(effect("table_update", concat("'id':", t1, ",'max_seats':3")) == "3 stranded: its table is too small");
  CHECK(effect("object_update", "'id':2,'capacity':3") == "3 stranded: the object is over its capacity");
  CHECK(effect("object_delete", "'id':2") == "3 stranded: its object is deleted");

  CHECK(facts(house.change("table_delete", "'id':", t1), "affected_bookings.0.effect") == "it gets another table");
  CHECK(house.tables_of(booking) == "T2");
  CHECK(facts(house.change("table_delete", "'id':", t1 + 1), "affected_bookings.0.effect") ==
        "stranded: it has no table");
  CHECK(facts(house.operations("day_overview", "'date':'2027-01-09'"), "items.0.status conflicts.0.problem") ==
        "confirmed it has no table");
  house.change("table_create", "'name':'T3','max_seats':4");
  CHECK(house.tables_of(booking) == "T3");
  CHECK(cause(house.book("21:30", 2)) == "full");
}

TEST_CASE("the summer break closes the house, but for one lunch") {
  House house;
  house.change("exception_create",
               "'date_from':'2027-08-14','shifts':[{'first_seating':'12:00','last_seating':'12:30'}]");
  house.change("exception_create",
               "'name':'Summer break','date_from':'2027-08-01','date_till':'2027-08-31','closed':true");
  CHECK(facts(house.visitor("availability_check", "'date':'2027-08-07','number':2"), "message") ==
        "closed on that day (Summer break)");
  CHECK(each(house.visitor("availability_check", "'date':'2027-08-14','number':2")["slots"], "time") ==
        "12:00 12:15 12:30");
  CHECK(each(house.visitor("venue_info")["hours"][0]["exceptions"], "closed") == "false true");
}

TEST_CASE("a plan for nonsense says what is wrong") {
  House house;
  const auto error = [&](std::string_view change, std::string_view arguments) {
    return house.config(concat(change, "_plan"), arguments).error;
  };
  CHECK(error("table_create", "'name':'T1','max_seats':2") == "name: already taken; choose another");
  CHECK(error("table_update", "'id':1,'min_seats':3") == "min_seats: must not be above max_seats");
  CHECK(error("table_update", "'id':1,'combinations':[{'tables':[99],'max':4}]") ==
        "combinations: Restaurant has no table 99");
  CHECK(error("shift_create", "'weekdays':['sunday'],'first_seating':'12:00','last_seating':'17:30'") ==
        "first_seating: overlaps shift 1 on sunday, which seats from 17:30 to 22:00");
  CHECK(error("shift_update", "'id':1,'last_seating':'25:00'") == "last_seating: must be a time of day, such as 19:30");
  CHECK(error("exception_create", "'date_from':'2027-08-01'") == "closed: give either closed as true, or shifts");
  CHECK(
      error("event_create", "'name':'E','capacity':1,'date_from':'2027-03-28T02:30','date_till':'2027-03-28T05:00'") ==
      "date_from: the clocks in Europe/Berlin skip 02:30 on that day");
  CHECK(error("settings_update", "'time_zone':'Mars'").starts_with("time_zone: \"Mars\" is no IANA time zone"));
  CHECK(error("settings_update", "'payment_link':'javascript:alert(1)'").starts_with("payment_link: must"));
}

TEST_CASE("the currency can change until a booking has an amount") {
  House house;
  house.furnish({4, 4});
  house.book("18:00", 2);
  house.change("settings_update", "'currency':'CHF'");
  CHECK(facts(house.config("settings_get"), "currency") == "CHF");

  house.change("object_update", "'id':2,'price':5");
  CHECK(facts(house.book("20:00", 2), "currency") == "CHF");
  CHECK(house.config("settings_update_plan", "'currency':'EUR'").error ==
        "currency: cannot change, as there are bookings with amounts in CHF");
}

TEST_CASE("the tool console tells apart the tools that two doors have") {
  House house;
  CHECK(facts(house.server.admin("object_list"), "items.0.currency") == "EUR");
  CHECK(facts(house.server.admin("config.object_list"), "items.0.name items.0.currency") == "Restaurant -");
}

}  // namespace
}  // namespace portico::testing
