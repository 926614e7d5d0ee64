#include <algorithm>

#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/messages.hpp"
#include "worker/packs/booking/plan.hpp"
#include "worker/packs/booking/tools/staff.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::booking {
namespace {

struct CustomerId {
  Id customer_id = 0;

  static constexpr Field fields[]{field<&CustomerId::customer_id>("customer_id", "The customer's id.", id_rules)};

  [[nodiscard]] Result<Customer> load(const Call& call) const {
    return load_record<Customer>(call, customer_id, "customer_id");
  }
};

RawJson show_customer(const Customer& customer) {
  JsonWriter out;
  write_customer(out.begin_object(), customer);
  return out.end_object().take_json();
}

struct CustomerGet : CustomerId {
  using Base = CustomerId;

  static constexpr About about = staff_tool(
      {.name = "customer_get",
       .summary = "A guest's visits, no-shows, notes and allergies; with the right booking_view, also their latest "
                  "bookings as items. Tier 1.",
       .effect = Effect::read,
       .right = "customer_view"});

  Result<RawJson> run(Call& call) const {
    JsonWriter out;
    write_customer(out.begin_object(), TRY(load(call)));
    if (call.caller.rights.contains("booking_view")) {
      const Query latest{.index = "customer_id", .equal = {key_part(customer_id)}, .limit = 20, .reverse = true};
      write_bookings(out, Desk(call), Table<Booking>(call.store).list(latest));
    }
    return out.end_object().take_json();
  }
};

struct CustomerUpdate : CustomerId {
  using Base = CustomerId;
  std::optional<std::string> notes;
  std::optional<std::string> allergies;
  std::optional<std::vector<std::string>> tags;

  static constexpr About about =
      staff_tool({.name = "customer_update",
                  .summary = "Replace a guest's notes, allergies or tags. Guests never see them. Tier 2.",
                  .effect = Effect::update,
                  .right = "customer_edit"});
  static constexpr Field fields[]{field<&CustomerUpdate::notes>("notes", "For the staff.", {.max = 4000}),
                                  field<&CustomerUpdate::allergies>("allergies", "Shown on the day's sheet."),
                                  field<&CustomerUpdate::tags>("tags", "Such as regular.", {.max = 30})};

  Result<RawJson> run(Call& call) const {
    auto customer = TRY(load(call));
    customer.notes = notes.value_or(customer.notes);
    customer.allergies = allergies.value_or(customer.allergies);
    customer.tags = tags.value_or(customer.tags);
    TRY(Table<Customer>(call.store).save(customer));
    return show_customer(customer);
  }
};

// The booking stays, for the figures and the accounts.
Result<> forget_guest(const Desk& desk, Booking& booking) {
  withdraw_reminder(desk, booking);
  booking.contact = {};
  booking.customer_id.reset();
  booking.token_hashes.clear();
  for (auto* text : {&booking.remarks, &booking.staff_notes, &booking.cancel_reason}) text->clear();
  for (Ticket& ticket : booking.tickets) ticket.attendee.clear();
  for (Payment& payment : booking.payments) payment.note.clear();
  return save_booking(desk, booking);
}

Result<Change> erase_guest(Call& call, JsonView arguments) {
  const Desk desk = TRY(open_desk(call));
  const Customer customer = TRY(TRY(from_json<CustomerId>(arguments)).load(call));
  Change change{.id = customer.id, .is_grave = true};
  // Enough to know who it is, for someone who may delete customers but not read their notes.
  JsonWriter before;
  before.begin_object().member("name", customer.name).member("email", customer.email).member("phone", customer.phone);
  change.before = before.member("version", customer.version).end_object().take_json();

  auto bookings = Table<Booking>(call.store).where("customer_id", customer.id);
  for (Booking& booking : bookings) {
    if (is_open(booking.status) && booking.date_till > desk.now())
      change.affect(desk, booking, "it stays, without a name");
    TRY(forget_guest(desk, booking));
  }
  const auto entries = Table<WaitlistEntry>(call.store).where("customer_id", customer.id);
  for (const WaitlistEntry& entry : entries) remove_entry(desk, entry);
  if (!entries.empty()) TRY(offer_everywhere(desk));
  if (!customer.email.empty()) TRY(erase_messages_to(call, customer.email));
  erase_customer(call.store, customer);
  change.after = {
      concat(R"({"bookings_anonymised":)", bookings.size(), R"(,"waitlist_entries_erased":)", entries.size(), '}')};
  return change;
}

constexpr Tool tools[]{
    tool<CustomerGet>(), tool<CustomerUpdate>(),
    plan_tool<&erase_guest>(
        staff_tool({.name = "customer_erase_plan",
                    .summary = "Plan to erase a guest for good, with their waitlist entries and messages. Their "
                               "bookings stay, without personal data. Changes nothing. Tier 3.",
                    .effect = Effect::read,
                    .right = "customer_delete"}),
        &parameters_for<CustomerId>),
    apply_tool<&erase_guest>(staff_tool({.name = "customer_erase_apply",
                                         .summary = "Commit exactly what customer_erase_plan showed. Tier 3.",
                                         .effect = Effect::remove,
                                         .right = "customer_delete"}))};

}  // namespace

std::span<const Tool> customer_tools() { return tools; }

}  // namespace portico::booking
