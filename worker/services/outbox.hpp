#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"
#include "worker/jobs/job.hpp"

// Messages to people outside, such as guests. They are stored in the caller's transaction, and sent after it commits.
namespace portico {

struct Tool;

struct OutgoingMessage {
  // Such as `confirmation`, `reminder`, `offer` or `cancellation`.
  std::string kind;
  // An email address.
  std::string recipient;
  std::string subject;
  // Plain text.
  std::string text;
  // An iCalendar file (shared/icalendar.hpp), or empty.
  std::string calendar;
  // What it can be withdrawn by, such as `booking/7/reminder`. It is stored in the clear.
  std::string topic;
  // Empty for at once.
  std::optional<Instant> send_at;
  // No attempt is made after this time.
  std::optional<Instant> useful_until;
};

// `not_sent`: no service is configured, or the message has no recipient. Nothing is stored then.
enum class Mailing : std::uint8_t { not_sent, queued };
constexpr auto choices(Mailing) { return std::array{"not_sent"sv, "queued"sv}; }

[[nodiscard]] bool can_send_messages(Store& store);

[[nodiscard]] Result<Mailing> queue_message(const Context& context, OutgoingMessage message);

// Stops those of this topic that have not been sent.
void withdraw_messages(Store& store, std::string_view topic);

// Erases all messages to this address, sent or not, and says how many there were.
[[nodiscard]] Result<std::int64_t> erase_messages_to(const Context& context, std::string_view recipient);

extern const JobKind send_message_job;

[[nodiscard]] std::span<const Tool> outbox_actions();

}  // namespace portico
