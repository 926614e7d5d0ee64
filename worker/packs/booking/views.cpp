#include "worker/packs/booking/views.hpp"

#include "shared/schema/write_json.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/deposits.hpp"

namespace portico::booking {
namespace {

void write_claim(JsonWriter& out, const Desk& desk, const Claim& claim) {
  out.optional_member("object_id", claim.object_id).optional_member("event_id", claim.event_id);
  out.member("title", claim.title).member("date_from", desk.local(claim.date_from));
  out.member("date_till", desk.local(claim.date_till)).member("number", claim.number);
  out.member("price", claim.price).member("currency", claim.currency);
  if (!claim.event_id) return;
  out.key("tickets").begin_array();
  for (const Ticket& ticket : claim.tickets) {
    write_ticket(out.begin_object(), desk, ticket);
    out.end_object();
  }
  out.end_array();
}

void write_payment(JsonWriter& out, const Desk& desk, const Booking& booking) {
  const Money paid = booking.paid();
  if (booking.deposit == Money{} && paid == Money{}) return;
  out.member("deposit", booking.deposit).member("paid", paid);
  if (const Money due = amount_due(booking); due > Money{}) out.member("due", due);
  if (booking.expires_at) out.member("pay_by", desk.local(*booking.expires_at));
  out.optional_member("payment_link", payment_url(desk.settings(), booking));
}

void write_cutoffs(JsonWriter& out, const Desk& desk, const Booking& booking) {
  const auto write = [&](std::string_view until, std::string_view can, std::int64_t minutes) {
    const Instant cutoff = booking.date_from - Minutes(minutes);
    out.member(until, desk.local(cutoff)).member(can, is_expected(booking.status) && desk.now() <= cutoff);
  };
  write("change_until", "can_change", desk.settings().change_cutoff_minutes);
  write("cancel_until", "can_cancel", desk.settings().cancel_cutoff_minutes);
  out.optional_member("venue_phone", desk.settings().phone);
}

void write_for_staff(JsonWriter& out, const Desk& desk, const Booking& booking) {
  out.member("version", booking.version).member("source", name_of(booking.source));
  out.optional_member("customer_id", booking.customer_id);
  if (booking.object_id) {
    const Floor* floor = desk.venue->find_floor(booking.object_id);
    if (floor) out.member("location_id", floor->object.location_id);
    write_tables(out, floor, booking.table_ids);
    out.member("pinned", booking.pinned);
  }
  if (booking.unverified) out.member("unverified", true);
  out.optional_member("staff_notes", booking.staff_notes).optional_member("cancel_reason", booking.cancel_reason);
  out.optional_member("overridden_by", booking.overridden_by);
  if (!booking.payments.empty()) write_value(out.key("payments"), booking.payments);
}

}  // namespace

void write_record(JsonWriter& out, const Type& type, const void* record, std::optional<Id> id) {
  out.optional_member("id", id);
  for (const Field& field : type.fields) {
    const bool absent = field.type->kind == Kind::optional && field.type->size(field.in(record)) == 0;
    if (absent || field.rules.access == Access::secret || find_field(Record::fields, field.name)) continue;
    write_value(out.key(field.name), *field.type, field.in(record));
  }
}

void write_sittings(JsonWriter& out, std::span<const Sitting> sittings) {
  out.key("shifts").begin_array();
  for (const Sitting& sitting : sittings) {
    out.begin_object().optional_member("name", sitting.name).member("first_seating", to_clock(sitting.first));
    out.member("last_seating", to_clock(sitting.last)).end_object();
  }
  out.end_array();
}

void write_ticket(JsonWriter& out, const Desk& desk, const Ticket& ticket) {
  out.member("type", ticket.type).member("price", ticket.price);
  out.optional_member("code", ticket.code).optional_member("attendee", ticket.attendee);
  if (ticket.checked_in_at) out.member("checked_in_at", desk.local(*ticket.checked_in_at));
}

void write_tables(JsonWriter& out, const Floor* floor, std::span<const Id> ids) {
  out.array_member("table_ids", ids).key("tables").begin_array();
  for (const Id id : ids) {
    if (const DiningTable* table = floor ? floor->find_table(id) : nullptr) out.value(table->name);
  }
  out.end_array();
}

void write_booking(JsonWriter& out, const Desk& desk, const Booking& booking, Audience audience) {
  if (audience == Audience::staff) out.member("id", booking.id);
  out.member("reference", booking.reference).member("status", name_of(booking.status));
  write_claim(out, desk, booking);
  if (!booking.contact.name.empty()) write_value(out.key("contact"), booking.contact);
  out.member("remarks", booking.remarks);
  write_payment(out, desk, booking);
  if (audience == Audience::staff) write_for_staff(out, desk, booking);
}

void write_bookings(JsonWriter& out, const Desk& desk, std::span<const Booking> bookings) {
  out.key("items").begin_array();
  for (const Booking& booking : bookings) {
    write_booking(out.begin_object(), desk, booking, Audience::staff);
    out.end_object();
  }
  out.end_array();
}

void write_hold(JsonWriter& out, const Desk& desk, const Hold& hold) {
  out.member("status", hold.entry_id ? "offered" : "held");
  write_claim(out, desk, hold);
  if (hold.expires_at) out.member("expires_at", desk.local(*hold.expires_at));
}

void write_entry(JsonWriter& out, const Desk& desk, const WaitlistEntry& entry, Audience audience) {
  if (audience == Audience::staff) out.member("id", entry.id).member("customer_id", entry.customer_id);
  out.member("status", entry.is_waiting() ? "waiting" : entry.hold_id ? "offered" : "expired");
  out.optional_member("object_id", entry.object_id).optional_member("event_id", entry.event_id);
  out.member("earliest", desk.local(entry.earliest)).member("latest", desk.local(entry.latest));
  out.member("number", entry.number).optional_member("ticket_type", entry.ticket_type);
  write_value(out.key("contact"), entry.contact);
  out.member("joined_at", desk.local(entry.created_at));
  if (const auto offer = entry.hold_id ? Table<Hold>(desk.store).get(*entry.hold_id) : std::nullopt) {
    write_hold(out.key("offer").begin_object(), desk, *offer);
    out.end_object();
  }
}

void write_customer(JsonWriter& out, const Customer& customer) {
  write_record(out, type_of<Customer>, &customer, customer.id);
}

void write_outcome(JsonWriter& out, const Desk& desk, const Booking& booking, Audience audience,
                   std::optional<Mailing> mailing) {
  write_booking(out, desk, booking, audience);
  if (!booking.token_hashes.empty()) write_cutoffs(out, desk, booking);
  if (mailing) out.member("notification", name_of(*mailing));
}

RawJson show_booking(const Desk& desk, const Booking& booking, Audience audience, std::optional<Mailing> mailing) {
  JsonWriter out;
  write_outcome(out.begin_object(), desk, booking, audience, mailing);
  return out.end_object().take_json();
}

RawJson show_hold(const Desk& desk, const Hold& hold, std::string_view token) {
  JsonWriter out;
  write_hold(out.begin_object().member("hold_token", token), desk, hold);
  // The token was sent to this guest.
  if (const auto entry = hold.entry_id ? Table<WaitlistEntry>(desk.store).get(*hold.entry_id) : std::nullopt) {
    write_value(out.key("contact"), entry->contact);
  }
  return out.end_object().take_json();
}

}  // namespace portico::booking
