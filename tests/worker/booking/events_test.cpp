#include <doctest/doctest.h>

#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view two_types =
    "'capacity':8,'order_limit':6,'ticket_types':[{'name':'Standard','price':20},{'name':'Reduced','price':12.5,'quota'"
    ":2}]";

std::string order(int standard, int reduced) {
  return concat(",'tickets':[{'type':'standard','quantity':", standard, "},{'type':'Reduced','quantity':", reduced,
                "}]");
}

TEST_CASE("quotas share the capacity, an order succeeds whole, and a hold freezes its prices") {
  House house;
  const auto event = house.put_on_sale(two_types);
  const auto left = [&] {
    return facts(house.visitor("event_get", event),
                 "places_left ticket_types.0.places_left ticket_types.1.places_left");
  };
  CHECK(house.visitor("ticket_hold", event, order(1, 3)).error == "tickets: 2 left of Reduced [sold_out]");
  CHECK(house.visitor("ticket_hold", event, order(6, 1)).error == "tickets: at most 6 tickets go in one order");
  CHECK(left() == "8 8 2");
  const auto hold = house.visitor("ticket_hold", event, order(2, 1));
  CHECK(left() == "5 5 1");

  CHECK(
      house
          .change("event_update", "'id':1,'ticket_types':[{'name':'Standard','price':30},{'name':'Reduced','quota':2}]")
          .error == "");
  const auto booking =
      house.visitor("event_book", "'hold_token':", hold["hold_token"].dump(), ',', mina, ",'attendees':['Mina','Ada']");
  CHECK(facts(booking, "status price number tickets.1.attendee") == "confirmed 52.5 3 Ada");
  CHECK(facts(house.staff("event_book", event, order(5, 0), ',', jonas), "price") == "150.0");
  CHECK(left() == "0 0 0");
  CHECK(house.change("event_update", "'id':1,'capacity':7").error ==
        "capacity: must be at least 8, as many are sold or held");
  CHECK(house.change("event_update", "'id':1,'ticket_types':[{'name':'Standard'}]")
            .error.starts_with("ticket_types: must keep"));

  CHECK(cause(house.visitor("event_booking_update", proof(booking), order(3, 1))) == "sold_out");
  const auto changed = house.visitor("event_booking_update", proof(booking), order(3, 0));
  CHECK(facts(changed, "price tickets.0.code tickets.1.attendee") ==
        concat("70.0 ", facts(booking, "tickets.0.code"), " Ada"));
  house.visitor("booking_cancel", proof(booking));
  CHECK(left() == "3 3 2");
}

TEST_CASE("events are listed by day and by word, and sold only in their window") {
  House house("data");
  const auto event = house.put_on_sale("'capacity':5,'sale_from':'2027-01-05T10:00','sale_till':'2027-01-08T10:00'");
  CHECK(house.visitor("event_list").each("name") == "Jazz Wines of Piedmont Jazz in the back room");
  CHECK(house.visitor("event_list", "'query':'JAZZ','date_from':'2027-01-10'").each("name") == "Jazz in the back room");
  CHECK(house.visitor("event_list", "'date_till':'2027-01-09'").each("on_sale") == "false");
  const auto hold = [&] { return house.visitor("ticket_hold", event, ",'tickets':[{'quantity':1}]").error; };
  CHECK(hold() == "event_id: the sale opens at 2027-01-05T10:00:00+01:00");
  house.go_to("2027-01-05T09:00:00Z");
  CHECK(hold() == "");
  house.go_to("2027-01-08T09:00:00Z");
  CHECK(hold() == "event_id: the sale closed at 2027-01-08T10:00:00+01:00");
}

TEST_CASE("returned tickets go to the waitlist before the public, for a day or until the start") {
  House house;
  const auto event = house.put_on_sale("'capacity':3");
  const auto join = [&](int number) { return house.visitor("waitlist_join", event, ",'number':", number, ',', jonas); };
  CHECK(join(2).error == "event_id: there are tickets left; book those");
  const auto booking = house.staff("event_book", event, ",'tickets':[{'quantity':3}],", mina);
  CHECK(join(3).error + join(2).error + join(2).error == "");
  house.go_to("2027-01-08T12:00:00+01:00");
  house.visitor("event_booking_update", proof(booking), ",'tickets':[{'quantity':1}]");
  CHECK(facts(house.visitor("event_get", event), "places_left") == "0");
  CHECK(each(house.operations("waitlist_list", event)["items"], "offer.expires_at") == "- 2027-01-09T12:00:00+01:00 -");
  house.go_to("2027-01-09T12:00:00+01:00");
  CHECK(each(house.operations("waitlist_list", event)["items"], "offer.expires_at") == "- - 2027-01-09T20:00:00+01:00");
  const auto offer = house.operations("waitlist_offer", "'entry_id':3");
  CHECK(facts(house.visitor("event_book", "'hold_token':", offer["hold_token"].dump()), "number") == "2");
}

TEST_CASE("each ticket gets in once") {
  House house;
  const auto event = house.put_on_sale(two_types);
  const auto booking = house.visitor("event_book", event, order(2, 0), ',', mina, ",'attendees':['Mina','Ada']");
  const auto code = "'code':" + booking["tickets"][1]["code"].dump();
  house.go_to("2027-01-09T19:40:00+01:00");
  CHECK(facts(house.operations("ticket_checkin", code), "checked_in attendee") == "true Ada");
  house.go_to("2027-01-09T19:50:00+01:00");
  CHECK(house.operations("ticket_checkin", code).error == "code: already checked in at 2027-01-09T19:40:00+01:00");
  CHECK(house.operations("ticket_checkin", "'code':", booking["reference"].dump()).error ==
        "code: there is no such ticket");
  CHECK(facts(house.operations("attendee_list", event),
              "sold checked_in items.0.checked_in_at items.1.checked_in_at") == "2 1 - 2027-01-09T19:40:00+01:00");
  CHECK(facts(house.operations("ticket_checkin", code, ",'undo':true"), "checked_in") == "false");
  CHECK(facts(house.staff("booking_cancel", "'reference':", booking["reference"].dump()), "status") == "cancelled");
  CHECK(house.operations("ticket_checkin", code).error == "code: its booking is cancelled");
}

TEST_CASE("an event that moves takes its guests along, and one that is called off lists the refunds") {
  House house;
  house.connect_mail();
  house.change("settings_update", "'payment_link':'https://pay.example/{reference}'");
  const auto event = house.put_on_sale(two_types);
  const auto booking = house.visitor("event_book", event, order(2, 1), ',', mina);
  CHECK(facts(booking, "status due") == "pending 52.5");
  house.operations("payment_record", "'booking_id':1,'amount':52.5");
  house.visitor("event_book", event, order(1, 0), ',', jonas);
  std::ignore = house.new_mail();

  const auto move = house.config("event_update_plan", "'id':1,'date_from':'2027-01-09T21:00'");
  CHECK(facts(move, "tier affected_bookings.1.effect") == "3 it moves with the event");
  CHECK(house.new_mail() == "");
  house.apply("event_update", move);
  CHECK(house.new_mail() == "change change");
  CHECK(facts(house.visitor("booking_get", proof(booking)), "date_from") == "2027-01-09T21:00:00+01:00");

  const auto hold = house.visitor("ticket_hold", event, order(1, 0));
  const auto done =
      house.apply("bookings_cancel", house.operations("bookings_cancel_plan", event, ",'message':'The band is ill.'"));
  CHECK(facts(done, "after.cancelled after.refunds_owed after.messages_queued") == "2 52.5 2");
  CHECK(house.new_mail() == "cancellation cancellation");
  CHECK(facts(house.mails.back(), "data.text").contains("The band is ill."));
  CHECK(house.visitor("event_book", "'hold_token':", hold["hold_token"].dump(), ',', mina)
            .error.starts_with("hold_token"));
  CHECK(house.visitor("ticket_hold", event, order(1, 0)).error == "event_id: the event is cancelled");
}

TEST_CASE("entries that the visitors' limits passed over get their offers as soon as there is room") {
  House house;
  house.connect_mail();
  const auto event = house.put_on_sale("'capacity':20,'order_limit':20");
  const auto all = house.staff("event_book", event, ",'tickets':[{'quantity':20}],'contact':{'name':'Firm'}");
  for (int count = 0; count < 4; ++count) house.visitor("waitlist_join", event, ",'number':5,", jonas);
  house.visitor("booking_cancel", proof(all));
  const auto accept = [&] {
    if (!house.new_mail().ends_with("offer")) return std::string("no offer");
    const auto letter = facts(house.mails.back(), "data.text");
    house.visitor("event_book", "'hold_token':'", letter.substr(letter.find("#offer=") + 7, 64), '\'');
    return house.operations("waitlist_list").each("status");
  };
  CHECK(accept() == "offered waiting waiting");
  CHECK(accept() == "offered waiting");
  CHECK(accept() == "waiting");
  house.operations("payment_record", "'booking_id':2,'amount':5");
  CHECK(accept() == "");
}

TEST_CASE("guests are told where an event is, and again when that changes") {
  House house;
  house.connect_mail();
  const auto event = house.put_on_sale("'capacity':5,'location':'Town hall'");
  const auto order = concat(event, ",'tickets':[{'quantity':1}],", mina);
  CHECK(house.visitor("event_book", order, ",'attendees':['http://evil.example']").error ==
        "attendees[0]: must be a name, without a link");
  house.visitor("event_book", order);
  CHECK(house.new_mail() == "confirmation");
  CHECK(facts(house.mails.back(), "data.text").contains("Where: Town hall\n"));
  CHECK(facts(house.change("event_update", "'id':1,'location':'Harbour'"), "affected_bookings.0.effect") ==
        "it moves with the event");
  CHECK(house.new_mail() == "change");
  CHECK(facts(house.mails.back(), "data.text").contains("Where: Harbour\n"));
  CHECK(house.visitor("event_list", "'date_till':'9999-12-31'").error ==
        "date_till: must be in the years 2000 to 2199");
}

TEST_CASE("giving back a ticket that was to be paid at the door asks for no payment in advance") {
  House house;
  const auto booking = house.visitor("event_book", house.put_on_sale(two_types), order(2, 0), ',', mina);
  house.change("settings_update", "'payment_link':'https://pay.example/{reference}'");
  CHECK(facts(house.visitor("event_booking_update", proof(booking), order(1, 0)), "status due") == "confirmed -");
}

}  // namespace
}  // namespace portico::testing
