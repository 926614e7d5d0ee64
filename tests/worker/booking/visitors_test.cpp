#include <doctest/doctest.h>

#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view at_seven = "'date_from':'2027-01-09T19:00','number':2";

// How often a call succeeds before its first refusal, and why it is refused.
std::string until_refused(const std::function<Answer(int)>& attempt) {
  for (int count = 0; count < 100; ++count) {
    if (const auto answer = attempt(count); !answer.error.empty()) return concat(count, ' ', cause(answer));
  }
  return "never refused";
}

TEST_CASE("the visitors' list is fixed, and follows the mode and what has been set up") {
  House house;
  const std::string both = "venue_info booking_get booking_cancel booking_link_request hold_release ";
  const std::string reservations =
      both + "object_list availability_check hold_create booking_create booking_update waitlist_join waitlist_leave";
  CHECK(house.visitor.client.tools() == reservations);
  CHECK(house.staff.client.tools() == reservations + " booking_search customer_search");
  CHECK(split(house.config.client.tools(), ' ').size() == 38);
  CHECK(split(house.operations.client.tools(), ' ').size() == 23);

  house.change("object_delete", "'id':1");
  CHECK(house.visitor.client.tools() == both + "object_list waitlist_join waitlist_leave");
  CHECK(!house.operations.client.tools().contains("table_assign"));
  CHECK(split(house.config.client.tools(), ' ').size() == 38);

  house.put_on_sale("'capacity':10");
  CHECK(house.visitor.client.tools() ==
        both + "event_list event_get ticket_hold event_book event_booking_update waitlist_join waitlist_leave");
  CHECK(cause(house.visitor("hold_create", at_seven)) == "hold_create needs the agent mode reservations");
}

TEST_CASE("Eve learns nothing of Mina: not by her reference, her address or the errors") {
  House house;
  house.connect_mail();
  const auto hers =
      house.book("19:00", 2, "'contact':{'name':'Mina Okafor','email':'mina@example.com','phone':'030 5550123'}");
  house.operations("customer_update", "'customer_id':1,'notes':'Owes us','allergies':'Nuts','tags':['vip']");
  house.operations("booking_status_set", "'booking_id':1,'status':'confirmed','staff_notes':'Difficult'");
  CHECK(!house.visitor("booking_get", proof(hers)).dump().contains("Difficult"));
  const Asker& eve = house.visitor;

  // Apart from what is random, a known address and an unknown one get the same answer.
  const auto book_as = [&](std::string_view email) {
    return eve("booking_create", at_seven, ",'contact':{'name':'Eve','email':'", email, "'}");
  };
  const auto plain = [](const Answer& answer) {
    return answer.without("reference").without("manage_token").without("manage_url").without("contact").dump();
  };
  const auto as_mina = book_as("MINA@example.com");
  CHECK(plain(as_mina) == plain(book_as("nobody@example.com")));
  CHECK(facts(eve("booking_get", proof(as_mina)), "contact id customer_id table_ids") ==
        R"({"email":"mina@example.com","name":"Eve","phone":""} - - -)");
  CHECK(facts(house.operations("customer_get", "'customer_id':1"), "name phone") == "Mina Okafor 030 5550123");

  const auto token = ",'manage_token':" + as_mina["manage_token"].dump();
  for (const auto& more : {token, std::string()}) {
    for (const auto* tool : {"booking_get", "booking_cancel", "booking_update", "availability_check"}) {
      const auto* day = tool == "availability_check"sv ? ",'date':'2027-01-09','number':2" : "";
      const auto real = eve(tool, "'reference':", hers["reference"].dump(), more, day);
      CHECK(real.error != "");
      CHECK(real.error == eve(tool, "'reference':'ZZZZZZZZ'", more, day).error);
    }
  }
  CHECK(cause(eve("booking_search", "'query':'Mina'")) == R"(unknown tool "booking_search")");

  std::ignore = house.new_mail();
  const auto ask = [&](const std::string& reference, std::string_view email) {
    return eve("booking_link_request", "'reference':", reference, ",'email':'", email, '\'').dump();
  };
  const auto answer = ask("'ZZZZZZZZ'", "mina@example.com");
  CHECK(ask(hers["reference"].dump(), "eve@example.com") == answer);
  for (int count = 0; count < 7; ++count) CHECK(ask(hers["reference"].dump(), "mina@example.com") == answer);
  CHECK(house.new_mail() == "link link link link link");
  CHECK(facts(house.mails.back(), "data.to") == "mina@example.com");
  const auto letter = facts(house.mails.back(), "data.text");
  const auto mailed = letter.substr(letter.find("&token=") + 7, 64);
  CHECK(facts(eve("booking_get", "'reference':", hers["reference"].dump(), ",'manage_token':'", mailed, '\''),
              "status") == "confirmed");
  CHECK(eve("booking_get", proof(hers)).error == "");
}

TEST_CASE("a bot cannot empty the house, from one address, from many, or from none that is known") {
  House house;
  house.furnish({2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2});
  for (const bool known : {true, false}) {
    const auto bot = [&](int n) { return house.visitor_at(known ? concat("203.0.113.", n) : ""); };
    const auto slot = concat("'date_from':'2027-01-", known ? "09" : "16", "T19:00','number':2");
    CHECK(until_refused([&](int n) { return bot(n)("hold_create", slot); }) == "5 hold_limit");
    CHECK(until_refused([&](int n) { return bot(n)("booking_create", slot, ',', jonas); }) == "7 online_limit");
    CHECK(until_refused([&](int) { return house.staff("booking_create", slot, ',', mina); }) == "3 full");
  }

  const auto one = [&](std::string_view tool, int n, std::string_view more) {
    house.server.wait(std::chrono::seconds(1));
    return house.visitor_at("198.51.100.7")(tool, "'date_from':'2027-02-", n % 2 ? "06" : "13", "T19:00','number':2",
                                            more);
  };
  CHECK(until_refused([&](int n) { return one("hold_create", n, ""); }) == "3 hold_limit");
  CHECK(until_refused([&](int n) { return one("booking_create", n, concat(',', jonas)); }) == "10 too_often");

  house.change("settings_update", "'visitor_bookings_per_hour':25");
  const auto later = concat("'date_from':'2027-03-06T19:00','number':2,", jonas);
  CHECK(until_refused([&](int) { return house.visitor("booking_create", later); }) == "1 too_often");
  house.server.wait(std::chrono::hours(1));
  CHECK(house.visitor("booking_create", later).error == "");
}

TEST_CASE("what staff confirm no longer counts against the visitors' share") {
  House house;
  house.furnish({2, 2});
  const auto book = [&] { return house.visitor("booking_create", at_seven, ',', mina); };
  CHECK(book().error == "");
  CHECK(cause(book()) == "online_limit");
  CHECK(facts(house.visitor("availability_check", "'date':'2027-01-09','time':'19:00','number':2"), "reason") ==
        "online_limit");
  house.operations("booking_status_set", "'booking_id':1,'status':'confirmed'");
  CHECK(book().error == "");
}

TEST_CASE("holds cannot use up the pacing of a quarter of an hour") {
  House house;
  house.furnish({2, 2, 2, 2, 2, 2, 2, 2, 2}, "'first_seating':'18:00','last_seating':'22:00','pacing':{'total':6}");
  CHECK(until_refused([&](int) { return house.visitor("hold_create", at_seven); }) == "1 hold_limit");
  CHECK(until_refused([&](int) { return house.visitor("booking_create", at_seven, ',', jonas); }) == "1 online_limit");
  CHECK(house.book("19:00", 2).error == "");
}

TEST_CASE("a bot's waitlist entries are bounded, and their offers take no more than its holds could") {
  House house;
  house.furnish({2, 2, 2, 2, 2, 2});
  const auto join = [&](const Asker& asker) {
    return asker("waitlist_join", "'date':'2027-01-09','window':{'from':'19:00','till':'19:00'},'number':2,", jonas);
  };
  CHECK(join(house.visitor).error == "date: a table is free at 2027-01-09T19:00:00+01:00; book that");
  house.operations("block_create", "'date_from':'2027-01-09T18:00','date_till':'2027-01-09T23:00'");
  CHECK(until_refused([&](int) { return join(house.visitor); }) ==
        "50 the waitlist is full; please call +49 30 23125000");
  CHECK(join(house.staff).error == "");
  house.operations("block_release", "'block_id':1");
  CHECK(until_refused([&](int) { return house.book("19:00", 2); }) == "3 full");
}

TEST_CASE("a bot cannot take all tickets either") {
  House house;
  const auto order = house.put_on_sale("'capacity':100") + ",'tickets':[{'quantity':10}]";
  CHECK(until_refused([&](int) { return house.visitor("ticket_hold", order); }) == "3 hold_limit");
  CHECK(until_refused([&](int) { return house.visitor("event_book", order, ',', jonas); }) == "5 online_limit");
  CHECK(until_refused([&](int) { return house.staff("event_book", order, ',', mina); }) == "2 sold_out");
}

TEST_CASE("a voice agent that passes Mina's token is shown what Mina may see") {
  House house;
  const auto hers = house.book("19:00", 2);
  house.operations("booking_status_set", "'booking_id':1,'status':'confirmed','staff_notes':'Difficult'");
  const auto reference = "'reference':" + hers["reference"].dump();
  CHECK(facts(house.staff("booking_get", reference), "staff_notes") == "Difficult");
  CHECK(facts(house.staff("booking_get", proof(hers)), "number staff_notes") == "2 -");
  for (int repeat = 0; repeat < 2; ++repeat) {
    CHECK(facts(house.staff("booking_update", proof(hers), ",'number':3"), "number staff_notes") == "3 -");
  }

  const auto day = reference + ",'date':'2027-01-09','number':2";
  CHECK(facts(house.staff("availability_check", day), "available") == "true");
  const Person kiosk(house.server, "kiosk", R"(["tool_use","tool_availability_check"])");
  CHECK(cause(Asker{kiosk.key(R"("door":"booking")")}("availability_check", day)) ==
        "reference: needs its manage_token, or the right booking_view");

  for (int repeat = 0; repeat < 2; ++repeat) {
    CHECK(facts(house.staff("booking_cancel", proof(hers)), "status staff_notes") == "cancelled -");
  }
}

TEST_CASE("Eve cannot flood Mina's mailbox with links, or have the venue mail her own") {
  House house;
  house.connect_mail();
  const auto book = [&](std::string_view contact) { return house.visitor("booking_create", at_seven, ',', contact); };
  const std::array bookings{book(mina), book(mina), book(mina)};
  const auto ask_for_links = [&] {
    std::ignore = house.new_mail();
    for (int count = 0; count < 9; ++count) {
      house.visitor("booking_link_request",
                    "'email':'mina@example.com','reference':", bookings.at(count % 3)["reference"].dump());
    }
    return split(house.new_mail(), ' ').size();
  };
  CHECK(ask_for_links() == 5);
  house.server.wait(std::chrono::hours(23));
  CHECK(ask_for_links() == 0);
  house.server.wait(std::chrono::hours(1));
  for (const auto& booking : bookings) house.visitor("booking_cancel", proof(booking));
  CHECK(ask_for_links() == 0);

  const auto refusal = [&](std::string_view name, std::string_view email) {
    return book(concat("'contact':{'name':'", name, "','email':'", email, "'}")).error;
  };
  for (const auto* name : {"Pay at https://evil.example", "WWW.evil.example"}) {
    CHECK(refusal(name, "mina@example.com") == "contact.name: must be a name, without a link");
  }
  CHECK(refusal("Eve\\u2028Pay now", "mina@example.com") == "contact.name: must be a name, on one line");
  for (const auto* email : {"Pay-now<mina@example.com>", "root,mina@example.com", "mina@example", "mina@.com"}) {
    CHECK(refusal("Eve", email) == "contact.email: must be an address such as mina@example.com");
  }
  CHECK(refusal("Dr. Zoë O’Neil-Ng (2nd)", "zoë.o+tag@bücher.example") == "");
}

}  // namespace
}  // namespace portico::testing
