#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/booking/claims.hpp"
#include "worker/services/outbox.hpp"

namespace portico::booking {

// It is erased once it is booked, left or past, or its offer is turned down.
struct WaitlistEntry : Record {
  using Base = Record;
  // An object's day, or an event.
  std::string queue;
  std::optional<Id> object_id;
  std::optional<Id> event_id;
  // The first and the last start that would suit.
  Instant earliest;
  Instant latest;
  std::int64_t number = 0;
  // Empty for any.
  std::string ticket_type;
  Contact contact;
  Id customer_id = 0;
  bool by_visitor = false;
  std::string token_hash;
  // The open offer.
  std::optional<Id> hold_id;
  // It let an offer lapse, and gets another only from staff.
  bool missed_offer = false;
  Instant expires_at;

  [[nodiscard]] bool is_waiting() const { return !hold_id && !missed_offer; }

  static constexpr std::string_view table = "waitlist_entry";
  static constexpr Field fields[]{computed<&WaitlistEntry::queue>("queue"),
                                  computed<&WaitlistEntry::object_id>("object_id"),
                                  computed<&WaitlistEntry::event_id>("event_id"),
                                  computed<&WaitlistEntry::earliest>("earliest"),
                                  computed<&WaitlistEntry::latest>("latest"),
                                  computed<&WaitlistEntry::number>("number"),
                                  computed<&WaitlistEntry::ticket_type>("ticket_type"),
                                  computed<&WaitlistEntry::contact>("contact"),
                                  computed<&WaitlistEntry::customer_id>("customer_id"),
                                  computed<&WaitlistEntry::by_visitor>("by_visitor"),
                                  secret<&WaitlistEntry::token_hash>("token_hash"),
                                  computed<&WaitlistEntry::hold_id>("hold_id"),
                                  computed<&WaitlistEntry::missed_offer>("missed_offer"),
                                  computed<&WaitlistEntry::expires_at>("expires_at")};
  static constexpr Index indexes[]{{.fields = {"queue"}},
                                   {.fields = {"token_hash"}, .unique = true},
                                   {.fields = {"customer_id"}},
                                   {.fields = {"expires_at"}}};
};

[[nodiscard]] std::string queue_of(Id object_id, Date date);
[[nodiscard]] std::string queue_of(Id event_id);
// From the oldest.
[[nodiscard]] std::vector<WaitlistEntry> entries_in(Store& store, std::string_view queue);

// Refuses what could be booked now, or never. Returns the entry's token.
[[nodiscard]] Result<std::string> add_entry(const Desk& desk, WaitlistEntry& entry);
// With its open offer, which is returned.
std::optional<Hold> remove_entry(const Desk& desk, const WaitlistEntry& entry);
// With the entry that it was offered to.
void give_up_hold(const Desk& desk, const Hold& hold);
// Its entry stays on the list.
[[nodiscard]] Result<> take_back_hold(const Desk& desk, const Hold& hold);

// Ends all of an event's entries and holds.
void close_event_lists(const Desk& desk, Id event_id);

struct WaitlistOffer {
  Hold hold;
  std::string token;
  Mailing mailing = Mailing::not_sent;
};

// By staff, in place of any open offer: at that time, or else at the first in the entry's window.
[[nodiscard]] Result<WaitlistOffer> offer_by_hand(const Desk& desk, WaitlistEntry entry, std::optional<Instant> at);

// Holds what is free for the oldest entries that it fits: where this claim was, or on every list.
[[nodiscard]] Result<> offer_freed(const Desk& desk, const Claim& freed);
[[nodiscard]] Result<> offer_everywhere(const Desk& desk);

}  // namespace portico::booking
