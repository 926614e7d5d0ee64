// Mail, deposits and the waitlist: what happens while nobody calls.
#include <doctest/doctest.h>

#include "tests/support/outside.hpp"
#include "tests/worker/booking/house.hpp"

namespace portico::testing {
namespace {

std::string last_text(const House& house) { return house.mails.empty() ? "" : facts(house.mails.back(), "data.text"); }

std::string offered_token(const House& house) {
  constexpr std::string_view link = "https://portico.example/manage/#offer=";
  const auto letter = last_text(house);
  return letter.contains(link) ? concat("'hold_token':'", letter.substr(letter.find(link) + link.size(), 64), '\'')
                               : "";
}

TEST_CASE("Mina gets a confirmation with a link and a calendar file, a change, and one reminder") {
  House house;
  house.connect_mail();
  const auto booking = house.book("19:30", 4);
  CHECK(facts(booking, "notification") == "queued");
  CHECK(house.new_mail() == "confirmation");
  CHECK(facts(house.mails.back(), "data.subject") == "Your booking is confirmed – Trattoria Esempio");
  CHECK(last_text(house).contains("When: Saturday, 9 January 2027, 19:30\nGuests: 4\n"));
  CHECK(last_text(house).contains("Yours until: 21:30\n"));
  CHECK(last_text(house).contains(concat("https://portico.example/manage/#reference=", text(booking["reference"]),
                                         "&token=", text(booking["manage_token"]))));
  CHECK(facts(house.mails.back(), "data.calendar").contains("DTSTART:20270109T183000Z"));

  house.operations("booking_move", "'booking_id':1,'date_from':'2027-01-09T20:00'");
  CHECK(house.new_mail() == "change");
  house.go_to("2027-01-08T19:59:00+01:00");
  CHECK(house.new_mail() == "");
  house.go_to("2027-01-08T20:00:00+01:00");
  CHECK(house.new_mail() == "reminder");
  CHECK(last_text(house).contains("9 January 2027, 20:00"));
}

TEST_CASE("Jonas is written to in German, and is not reminded of what he cancelled") {
  House house;
  house.connect_mail();
  const auto booking = house.book("19:30", 2, "'contact':{'name':'Jonas','email':'jonas@example.com','language':'de'}");
  CHECK(house.new_mail() == "confirmation");
  CHECK(last_text(house).contains("Wann: Samstag, 9. Januar 2027, 19:30 Uhr\n"));
  CHECK(facts(house.visitor("booking_cancel", proof(booking)), "notification") == "queued");
  CHECK(facts(house.book("19:30", 2, "'contact':{'name':'No Mail'}"), "notification") == "not_sent");
  house.go_to("2027-01-10T00:00:00Z");
  CHECK(house.new_mail() == "cancellation");
  CHECK(facts(house.mails.back(), "data.calendar").contains("STATUS:CANCELLED"));
}

TEST_CASE("a large party is pending until its deposit is recorded, and lapses without it") {
  House house;
  house.connect_mail();
  house.change("settings_update", "'deposit_per_person':10,'deposit_from_number':6,'payment_minutes':60,",
               "'payment_link':'https://pay.example/?r={reference}&a={amount}'");
  CHECK(facts(house.book("18:00", 5), "status deposit") == "confirmed -");
  const auto paid = house.book("20:30", 6);
  const auto unpaid = house.book("20:30", 7, jonas);
  CHECK(facts(paid, "status due pay_by payment_link") ==
        concat("pending 60.0 2027-01-04T11:30:00+01:00 https://pay.example/?r=", text(paid["reference"]), "&a=60.00"));
  const auto pay = [&](std::string_view amount) {
    return facts(house.operations("payment_record", "'booking_id':2,'amount':", amount), "status paid due");
  };
  CHECK(pay("0.001") == "amount: EUR has 2 decimals");
  CHECK(pay("20") == "pending 20.0 40.0");
  CHECK(pay("-25") == "amount: only 20.00 is paid");
  CHECK(pay("40") == "confirmed 60.0 -");
  CHECK(house.new_mail() == "confirmation confirmation confirmation confirmation");

  house.server.wait(std::chrono::hours(1));
  CHECK(house.new_mail() == "cancellation");
  CHECK(last_text(house).contains("We did not receive your payment in time"));
  CHECK(house.operations("booking_list").each("status") == "confirmed confirmed cancelled");
  CHECK(pay("-40") == "pending 20.0 40.0");
}

TEST_CASE("a freed table is held for the oldest entry that fits, and then passes on") {
  House house;
  house.furnish({4});
  house.connect_mail();
  const auto taken = house.book("19:00", 4, "'contact':{'name':'First'}");
  CHECK(house.book("21:00", 4, "'contact':{'name':'Second'}").error == "");
  const auto join = [&](std::string_view from, std::string_view till, std::string_view contact) {
    return house.visitor("waitlist_join", "'date':'2027-01-09','window':{'from':'", from, "','till':'", till,
                         "'},'number':3,", contact);
  };
  CHECK(join("12:00", "13:00", mina).error == "date: no seating at that time");
  const auto too_late = join("21:00", "22:00", "'contact':{'name':'Late','phone':'030 555000'}");
  CHECK(facts(too_late, "status offer_by_mail") == "waiting false");
  CHECK(join("19:00", "20:00", jonas).error + join("18:00", "20:00", mina).error == "");

  house.visitor("booking_cancel", proof(taken));
  CHECK(house.new_mail() == "offer");
  CHECK(house.operations("waitlist_list", "'date':'2027-01-09'").each("status") == "waiting offered waiting");
  const auto first_offer = offered_token(house);
  CHECK(facts(house.visitor("booking_get", first_offer), "status date_from expires_at contact.name") ==
        "offered 2027-01-09T19:00:00+01:00 2027-01-04T11:00:00+01:00 Jonas Müller");
  CHECK(cause(house.book("19:00", 2)) == "full");

  // Even with the job late, the next entry comes before a caller.
  house.server.host.time += std::chrono::minutes(30);
  CHECK(cause(house.book("19:00", 2)) == "full");
  CHECK(house.new_mail() == "offer");
  CHECK(house.visitor("booking_create", first_offer).error.starts_with("hold_token: is unknown"));
  CHECK(facts(house.visitor("booking_create", offered_token(house)), "status date_from contact.name") ==
        "confirmed 2027-01-09T18:00:00+01:00 Mina Okafor");

  CHECK(facts(house.visitor("waitlist_leave", "'token':", too_late["token"].dump()), "left") == "true");
  CHECK(house.operations("waitlist_list").each("status") == "expired");
}

TEST_CASE("the host offers another time by phone, and an entry that nobody served ends with its evening") {
  House house;
  house.furnish({4});
  house.book("19:00", 4);
  for (const auto contact : {jonas, mina}) {
    house.visitor("waitlist_join", "'date':'2027-01-09','window':{'from':'19:00','till':'20:00'},'number':2,", contact);
  }
  CHECK(cause(house.operations("waitlist_offer", "'entry_id':2")) == "full");
  const auto offer = house.operations("waitlist_offer", "'entry_id':2,'date_from':'2027-01-09T21:00'");
  CHECK(facts(offer, "status notification") == "offered not_sent");
  CHECK(facts(house.staff("booking_create", "'hold_token':", offer["hold_token"].dump()), "contact.name") ==
        "Mina Okafor");
  CHECK(house.operations("waitlist_list").each("id") == "1");
  house.go_to("2027-01-09T20:00:00+01:00");
  CHECK(house.operations("waitlist_list").each("id") == "");
}

TEST_CASE("a confirmation that the mail service held up does not arrive after the cancellation") {
  House house;
  house.connect_mail();
  const auto working = std::exchange(house.server.network, [](const OutboundRequest&) { return answered(503); });
  const auto booking = house.book("19:30", 2);
  house.book("19:30", 2, jonas);
  house.server.wait(std::chrono::hours(1));
  house.server.network = working;
  house.visitor("booking_cancel", proof(booking));
  house.server.wait(std::chrono::hours(1));
  CHECK(house.new_mail() == "cancellation confirmation");
  CHECK(facts(house.mails.back(), "data.to") == "jonas@example.com");
}

TEST_CASE("a change loses no booking to a deadline, if the party has paid or only shrinks") {
  House house;
  const auto older = house.book("18:00", 4);
  house.change("settings_update", "'deposit_per_person':10,'payment_minutes':60");
  const auto paid = house.book("20:30", 2);
  house.operations("payment_record", "'booking_id':2,'amount':20");
  const auto resize = [&](const Answer& booking, int number) {
    return facts(house.visitor("booking_update", proof(booking), ",'number':", number), "status due pay_by");
  };
  CHECK(resize(older, 3) == "confirmed - -");
  CHECK(resize(paid, 3) == "pending 10.0 -");
  house.server.wait(std::chrono::hours(2));
  CHECK(house.operations("booking_list").each("status") == "confirmed pending");
  CHECK(resize(paid, 2) == "confirmed - -");
  CHECK(resize(older, 4) == "pending 40.0 2027-01-04T13:30:00+01:00");
}

TEST_CASE("the table of an offer that the host replaces goes to the next entry") {
  House house;
  house.furnish({4});
  const auto taken = house.book("19:00", 4);
  for (const auto contact : {jonas, mina}) {
    house.staff("waitlist_join", "'date':'2027-01-09','window':{'from':'19:00','till':'19:00'},'number':2,", contact);
  }
  house.visitor("booking_cancel", proof(taken));
  house.operations("waitlist_offer", "'entry_id':1,'date_from':'2027-01-09T21:00'");
  CHECK(each(house.operations("waitlist_list")["items"], "offer.date_from") ==
        "2027-01-09T21:00:00+01:00 2027-01-09T19:00:00+01:00");
}

}  // namespace
}  // namespace portico::testing
