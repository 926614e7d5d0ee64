#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shared/json/writer.hpp"
#include "worker/packs/booking/customer.hpp"
#include "worker/packs/booking/desk.hpp"
#include "worker/packs/booking/waitlist.hpp"

// Records as callers see them, with local times. Each `write_` function adds members to an open object.
namespace portico::booking {

// A guest sees what they gave and what they get. Staff also see ids, tables, notes and payments.
enum class Audience : std::uint8_t { guest, staff };

// Its id and its own declared fields.
void write_record(JsonWriter& out, const Type& type, const void* record, std::optional<Id> id);

void write_booking(JsonWriter& out, const Desk& desk, const Booking& booking, Audience audience);
// With the cut-offs, and whether the guest was told.
void write_outcome(JsonWriter& out, const Desk& desk, const Booking& booking, Audience audience,
                   std::optional<Mailing> mailing);
void write_hold(JsonWriter& out, const Desk& desk, const Hold& hold);
void write_entry(JsonWriter& out, const Desk& desk, const WaitlistEntry& entry, Audience audience);
void write_customer(JsonWriter& out, const Customer& customer);
void write_ticket(JsonWriter& out, const Desk& desk, const Ticket& ticket);
// `shifts`.
void write_sittings(JsonWriter& out, std::span<const Sitting> sittings);
// `table_ids`, and their names as `tables`.
void write_tables(JsonWriter& out, const Floor* floor, std::span<const Id> ids);
// `items`, for staff.
void write_bookings(JsonWriter& out, const Desk& desk, std::span<const Booking> bookings);

[[nodiscard]] RawJson show_booking(const Desk& desk, const Booking& booking, Audience audience,
                                   std::optional<Mailing> mailing = std::nullopt);
[[nodiscard]] RawJson show_hold(const Desk& desk, const Hold& hold, std::string_view token);

}  // namespace portico::booking
