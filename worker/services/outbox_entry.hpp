#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/store/record.hpp"
#include "worker/services/context.hpp"

namespace portico {

// `unknown`: an attempt got no answer, and another might deliver the message twice.
enum class MessageState : std::uint8_t { queued, sent, failed, unknown, withdrawn };
constexpr auto choices(MessageState) {
  return std::array{"queued"sv, "sent"sv, "failed"sv, "unknown"sv, "withdrawn"sv};
}

// A message as it is stored.
struct OutboxEntry : Record {
  using Base = Record;
  std::string kind;
  std::string topic;
  MessageState state = MessageState::queued;
  // Shown, but stored only within the sealed letter.
  std::string recipient;
  std::string subject;
  // While it is queued: the time of the next attempt.
  Instant due_at;
  std::optional<Instant> useful_until;
  std::int64_t attempts = 0;
  std::optional<std::string> last_error;
  // The first attempt that may have arrived without our knowing.
  std::optional<Instant> in_doubt_since;
  Instant expires_at;
  // Keyed, so that a guess at the address cannot be checked against it.
  std::string recipient_hash;
  std::string sealed_letter;

  static constexpr std::string_view table = "message";
  static constexpr bool newest_first = true;
  static constexpr Field fields[]{
      field<&OutboxEntry::kind>("kind", "Such as confirmation.", {.access = Access::computed, .filter = true}),
      field<&OutboxEntry::topic>("topic", "What it is about.", {.access = Access::computed, .filter = true}),
      field<&OutboxEntry::state>("state", "How far it has come.", {.access = Access::computed, .filter = true}),
      computed<&OutboxEntry::recipient>("recipient"),
      computed<&OutboxEntry::subject>("subject"),
      computed<&OutboxEntry::due_at>("dueAt"),
      computed<&OutboxEntry::useful_until>("usefulUntil"),
      computed<&OutboxEntry::attempts>("attempts"),
      computed<&OutboxEntry::last_error>("lastError"),
      computed<&OutboxEntry::in_doubt_since>("inDoubtSince"),
      computed<&OutboxEntry::expires_at>("expiresAt"),
      secret<&OutboxEntry::recipient_hash>("recipientHash"),
      secret<&OutboxEntry::sealed_letter>("sealedLetter")};
  static constexpr Index indexes[]{{.fields = {"kind"}},
                                   {.fields = {"topic"}},
                                   {.fields = {"state"}},
                                   {.fields = {"recipientHash"}},
                                   {.fields = {"expiresAt"}}};

  void present(const Context& context);
  // Saves it as queued, with all its attempts ahead.
  [[nodiscard]] Result<> queue(Store& store, Instant due);
};

}  // namespace portico
