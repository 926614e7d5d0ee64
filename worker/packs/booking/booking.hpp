#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/booking/amounts.hpp"
#include "worker/packs/booking/layout.hpp"

// What takes up tables or tickets. Write these records only through claims.hpp, which keeps the counts in step.
namespace portico::booking {

struct Contact {
  std::string name;
  std::string email;
  std::string phone;
  std::optional<Language> language;

  static constexpr Field fields[]{field<&Contact::name>("name", "The guest's name.", name_rules),
                                  field<&Contact::email>("email", "For the confirmation.", {.max = 254}),
                                  field<&Contact::phone>("phone", "Needed if there is no email.", {.max = 40}),
                                  field<&Contact::language>("language", "Of messages. Default: the venue's.")};
};

struct Ticket {
  std::string type;
  Money price;
  // The booking's reference, a hyphen and a secret. Empty while it is only held.
  std::string code;
  std::string attendee;
  std::optional<Instant> checked_in_at;

  static constexpr Field fields[]{computed<&Ticket::type>("type"), computed<&Ticket::price>("price"),
                                  computed<&Ticket::code>("code"), computed<&Ticket::attendee>("attendee"),
                                  computed<&Ticket::checked_in_at>("checked_in_at")};
};

// A block is a booking without guests.
enum class Source : std::uint8_t { online, staff, walk_in, block };
constexpr auto choices(Source) { return std::array{"online"sv, "staff"sv, "walk_in"sv, "block"sv}; }

// Tables of an object for a time, or tickets of an event.
struct Claim : Record {
  using Base = Record;
  std::optional<Id> object_id;
  std::optional<Id> event_id;
  // The object's or the event's name, which outlives both.
  std::string title;
  Instant date_from;
  Instant date_till;
  std::int64_t reset_minutes = 0;
  std::int64_t number = 0;
  std::vector<Id> table_ids;
  std::vector<Ticket> tickets;
  Money price;
  std::string currency;
  Source source = Source::staff;
  // Made by a visitor, and neither paid nor confirmed by staff: it counts against the visitors' share of the house.
  bool unverified = false;
  // When a hold lapses, or an unpaid booking.
  std::optional<Instant> expires_at;

  [[nodiscard]] Channel channel() const { return static_cast<Channel>(std::min(source, Source::walk_in)); }

  static constexpr Field fields[]{
      computed<&Claim::object_id>("object_id"),   computed<&Claim::event_id>("event_id"),
      computed<&Claim::title>("title"),           computed<&Claim::date_from>("date_from"),
      computed<&Claim::date_till>("date_till"),   computed<&Claim::reset_minutes>("reset_minutes"),
      computed<&Claim::number>("number"),         computed<&Claim::table_ids>("table_ids"),
      computed<&Claim::tickets>("tickets"),       computed<&Claim::price>("price"),
      computed<&Claim::currency>("currency"),     computed<&Claim::source>("source"),
      computed<&Claim::unverified>("unverified"), computed<&Claim::expires_at>("expires_at")};
};

struct Hold : Claim {
  using Base = Claim;
  std::string token_hash;
  // A hash of a visitor's network address, if that is known.
  std::string holder;
  // The waitlist entry to which it is offered.
  std::optional<Id> entry_id;

  static constexpr std::string_view table = "hold";
  static constexpr Field fields[]{secret<&Hold::token_hash>("token_hash"), secret<&Hold::holder>("holder"),
                                  computed<&Hold::entry_id>("entry_id")};
  // A unique second field makes an index leave out the records that lack its first.
  static constexpr Index indexes[]{{.fields = {"token_hash"}, .unique = true},
                                   {.fields = {"expires_at"}},
                                   {.fields = {"holder", "token_hash"}, .unique = true},
                                   {.fields = {"event_id", "token_hash"}, .unique = true}};
};

enum class Status : std::uint8_t { pending, confirmed, arrived, seated, completed, cancelled, no_show };
constexpr auto choices(Status) {
  return std::array{"pending"sv, "confirmed"sv, "arrived"sv, "seated"sv, "completed"sv, "cancelled"sv, "no_show"sv};
}

constexpr bool is_expected(Status status) { return status <= Status::confirmed; }
constexpr bool is_open(Status status) { return status <= Status::seated; }
constexpr bool takes_place(Status status) { return status <= Status::completed; }
constexpr bool has_come(Status status) { return takes_place(status) && !is_expected(status); }

struct Payment {
  Money amount;
  Instant at;
  std::string by;
  std::string note;

  static constexpr Field fields[]{computed<&Payment::amount>("amount"), computed<&Payment::at>("at"),
                                  computed<&Payment::by>("by"), computed<&Payment::note>("note")};
};

struct Booking : Claim {
  using Base = Claim;
  std::string reference;
  // The first is the one that booking returned; later messages bring their own.
  std::vector<std::string> token_hashes;
  Status status = Status::confirmed;
  // As it was given for this booking. Guests are shown this, and never the customer's record.
  Contact contact;
  std::optional<Id> customer_id;
  std::string remarks;
  std::string staff_notes;
  std::string cancel_reason;
  bool pinned = false;
  Money deposit;
  std::vector<Payment> payments;
  std::string overridden_by;

  [[nodiscard]] Money paid() const {
    Money sum;
    for (const Payment& payment : payments) sum = plus(sum, payment.amount);
    return sum;
  }

  static constexpr std::string_view table = "booking";
  static constexpr Field fields[]{
      computed<&Booking::reference>("reference"),     secret<&Booking::token_hashes>("token_hashes"),
      computed<&Booking::status>("status"),           computed<&Booking::contact>("contact"),
      computed<&Booking::customer_id>("customer_id"), computed<&Booking::remarks>("remarks"),
      computed<&Booking::staff_notes>("staff_notes"), computed<&Booking::cancel_reason>("cancel_reason"),
      computed<&Booking::pinned>("pinned"),           computed<&Booking::deposit>("deposit"),
      computed<&Booking::payments>("payments"),       computed<&Booking::overridden_by>("overridden_by")};
  static constexpr Index indexes[]{{.fields = {"reference"}, .unique = true},
                                   {.fields = {"date_from"}},
                                   {.fields = {"customer_id", "date_from", "reference"}, .unique = true},
                                   {.fields = {"event_id", "reference"}, .unique = true},
                                   {.fields = {"expires_at", "reference"}, .unique = true}};
};

}  // namespace portico::booking
