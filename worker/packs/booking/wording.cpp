#include "worker/packs/booking/wording.hpp"

#include <chrono>
#include <utility>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/booking/deposits.hpp"
#include "worker/packs/booking/event.hpp"

namespace portico::booking {
namespace {

struct Phrase {
  std::string_view english;
  std::string_view german;
};

struct Opening {
  Phrase subject;
  Phrase sentence;
};

// In the order of Notice.
constexpr Opening openings[]{
    {{"Your booking is confirmed", "Ihre Buchung ist bestätigt"},
     {"Thank you for your booking. We look forward to seeing you.",
      "vielen Dank für Ihre Buchung. Wir freuen uns auf Sie."}},
    {{"Your booking has changed", "Ihre Buchung wurde geändert"},
     {"Your booking is now as follows.", "Ihre Buchung lautet jetzt wie folgt."}},
    {{"A reminder of your booking", "Erinnerung an Ihre Buchung"},
     {"We look forward to seeing you soon.", "wir freuen uns auf Ihren Besuch."}},
    {{"The link to your booking", "Der Link zu Ihrer Buchung"},
     {"Someone asked for the link to this booking. If it was not you, there is nothing to do.",
      "jemand hat den Link zu dieser Buchung angefordert. Falls Sie das nicht waren, müssen Sie nichts tun."}},
    {{"Your booking is cancelled", "Ihre Buchung wurde storniert"},
     {"This booking is cancelled.", "diese Buchung wurde storniert."}},
    {{"Your booking has lapsed", "Ihre Buchung ist verfallen"},
     {"We did not receive your payment in time, so this booking is cancelled.",
      "Ihre Zahlung ist nicht rechtzeitig eingegangen. Diese Buchung wurde deshalb storniert."}}};

constexpr Opening awaiting_payment{{"Your booking awaits payment", "Ihre Buchung wartet auf Zahlung"},
                                   {"Thank you for your booking. It is confirmed once we have your payment.",
                                    "vielen Dank für Ihre Buchung. Sie ist bestätigt, sobald Ihre Zahlung eingeht."}};

constexpr Opening offering{{"A place has become free", "Ein Platz ist frei geworden"},
                           {"You are next on our waitlist, and we are holding this for you.",
                            "Sie sind auf unserer Warteliste an der Reihe. Wir halten Folgendes für Sie frei."}};

constexpr Phrase weekdays{"Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
                          "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag"};
constexpr Phrase months{"January February March April May June July August September October November December",
                        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"};

class Writer {
 public:
  Writer(const Desk& desk, const Contact& contact)
      : desk_(desk),
        venue_(*desk.venue),
        contact_(contact),
        german_(contact.language.value_or(desk.settings().language) == Language::de) {}

  [[nodiscard]] std::string_view say(Phrase phrase) const { return german_ ? phrase.german : phrase.english; }

  [[nodiscard]] std::string clock(Instant instant) const {
    return to_clock(venue_.zone.clock_of(instant)) + (german_ ? " Uhr" : "");
  }

  [[nodiscard]] std::string time(Instant instant) const {
    const Date date = venue_.zone.date_of(instant);
    const std::chrono::year_month_day day(date);
    return concat(split(say(weekdays), ' ')[std::chrono::weekday(date).c_encoding()], ", ", unsigned{day.day()},
                  german_ ? ". " : " ", split(say(months), ' ')[unsigned{day.month()} - 1], ' ', int{day.year()}, ", ",
                  clock(instant));
  }

  [[nodiscard]] std::string money(Money amount, std::string_view currency) const {
    auto digits = to_text(amount);
    if (german_) std::ranges::replace(digits, '.', ',');
    return concat(digits, ' ', currency);
  }

  void line(Phrase label, std::string_view content) {
    if (!content.empty()) text_ += concat(say(label), ": ", content, '\n');
  }

  void paragraph(std::string_view content) {
    if (!content.empty()) text_ += concat('\n', content, '\n');
  }

  void open(const Opening& opening, const Claim& claim, std::string_view message = {}) {
    const auto& name = venue_.settings.name;
    subject_ = concat(say(opening.subject), " – ", name.empty() ? claim.title : name);
    text_ = concat(say({"Hello ", "Guten Tag "}), contact_.name, ",\n");
    paragraph(say(opening.sentence));
    paragraph(message);
    paragraph(claim.title);
    line({"When", "Wann"}, time(claim.date_from));
    line({"Where", "Wo"}, location_of(desk_, claim));
    line(claim.event_id ? Phrase{"Tickets", "Tickets"} : Phrase{"Guests", "Personen"}, concat(claim.number));
    if (claim.price > Money{}) line({"Price", "Preis"}, money(claim.price, claim.currency));
  }

  [[nodiscard]] Wording close() {
    const Settings& settings = venue_.settings;
    paragraph(join(split(concat(settings.name, '\n', settings.address, '\n', settings.phone), '\n'), "\n"));
    return {std::move(subject_), std::move(text_)};
  }

 private:
  const Desk& desk_;
  const Venue& venue_;
  const Contact& contact_;
  bool german_;
  std::string subject_;
  std::string text_;
};

void add_what_to_know(Writer& out, const Settings& settings, const Booking& booking) {
  if (booking.object_id) out.line({"Yours until", "Reserviert bis"}, out.clock(booking.date_till));
  for (const Ticket& ticket : booking.tickets) {
    out.line({"Ticket", "Ticket"}, trim(concat(ticket.code, " (", ticket.type, ") ", ticket.attendee)));
  }
  const Money due = amount_due(booking);
  if (due == Money{}) return;
  out.line({"To pay", "Zu zahlen"}, out.money(due, booking.currency));
  if (booking.expires_at) out.line({"Pay by", "Zahlbar bis"}, out.time(*booking.expires_at));
  out.line({"Pay here", "Hier bezahlen"}, payment_url(settings, booking));
}

}  // namespace

std::string location_of(const Desk& desk, const Claim& claim) {
  if (const Floor* floor = desk.venue->find_floor(claim.object_id)) return floor->object.location;
  const auto event = Table<Event>(desk.store).cached(claim.event_id.value_or(0));
  return event ? event->location : "";
}

Wording word_notice(const Desk& desk, const Booking& booking, Notice notice, std::string_view url,
                    std::string_view message) {
  Writer out(desk, booking.contact);
  const bool awaits_payment = notice == Notice::confirmation && booking.status == Status::pending;
  out.open(awaits_payment ? awaiting_payment : openings[std::to_underlying(notice)], booking, message);
  out.line({"Reference", "Buchungsnummer"}, booking.reference);
  if (is_open(booking.status)) add_what_to_know(out, desk.settings(), booking);
  if (booking.status == Status::cancelled && booking.paid() > Money{}) {
    out.line({"Already paid", "Bereits gezahlt"}, out.money(booking.paid(), booking.currency));
  }
  if (!url.empty())
    out.paragraph(concat(out.say({"View, change or cancel:", "Ansehen, ändern oder stornieren:"}), '\n', url));
  if (notice == Notice::confirmation) out.paragraph(desk.settings().confirmation_text);
  return out.close();
}

Wording word_offer(const Desk& desk, const Hold& hold, const Contact& contact, std::string_view url) {
  Writer out(desk, contact);
  out.open(offering, hold);
  if (hold.expires_at) out.line({"Held until", "Freigehalten bis"}, out.time(*hold.expires_at));
  out.paragraph(concat(out.say({"Accept or decline:", "Annehmen oder ablehnen:"}), '\n', url));
  return out.close();
}

}  // namespace portico::booking
