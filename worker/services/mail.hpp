#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"
#include "shared/step.hpp"
#include "worker/services/context.hpp"

// The service that the outbox hands its messages to.
namespace portico {

// A mail API speaks as Resend's does, and a webhook follows Standard Webhooks.
enum class MailChannel : std::uint8_t { none, mail_api, webhook };
constexpr auto choices(MailChannel) { return std::array{"none"sv, "mail_api"sv, "webhook"sv}; }

// All that leaves the server of one message.
struct Letter {
  // The service deduplicates by it.
  std::string id;
  std::string kind;
  Instant written_at;
  std::string recipient;
  std::string subject;
  std::string text;
  std::string calendar;

  static constexpr Field fields[]{computed<&Letter::id>("id"),
                                  computed<&Letter::kind>("kind"),
                                  computed<&Letter::written_at>("writtenAt"),
                                  computed<&Letter::recipient>("recipient"),
                                  computed<&Letter::subject>("subject"),
                                  computed<&Letter::text>("text"),
                                  computed<&Letter::calendar>("calendar")};

  [[nodiscard]] static std::string new_id(Host& host);
};

struct MailSettings {
  MailChannel channel = MailChannel::none;
  std::string url;
  std::string from;
  std::string reply_to;
  bool deduplicates = true;
  std::int64_t retention_days = 30;
  // A new service knows nothing of what the one before it got.
  Instant url_set_at;
  std::string sealed_key;

  static constexpr std::string_view key = "mail";
  static constexpr Field fields[]{
      field<&MailSettings::channel>("channel", "Where messages go. With none, nothing is sent."),
      field<&MailSettings::url>("url", "The webhook's URL, or the mail API's base URL (https://api.resend.com)."),
      field<&MailSettings::from>("from", "For a mail API: the sender, as in Trattoria <tables@example.com>.",
                                 {.max = 320}),
      field<&MailSettings::reply_to>("replyTo", "Where answers go, if not to the sender.", {.max = 254}),
      field<&MailSettings::deduplicates>(
          "deduplicates", "The service ignores a repeated id for a day, so a message without an answer is sent again."),
      field<&MailSettings::retention_days>("retentionDays", "How long a message is kept after it was due.",
                                           {.min = 1, .max = 365}),
      secret<&MailSettings::url_set_at>("urlSetAt"),
      secret<&MailSettings::sealed_key>("sealedKey")};

  // The key opens only for the channel and address that it was given for.
  [[nodiscard]] std::string purpose() const;
  [[nodiscard]] Result<OutboundRequest> request_for(const Context& context, const Letter& letter) const;
};

// Empty unless it is `whsec_` and the Base64 of 24 to 64 bytes.
[[nodiscard]] std::string signing_key_in(std::string_view secret);
[[nodiscard]] std::string new_webhook_secret(Host& host);

[[nodiscard]] Result<> check_mail_reply(const OutboundReply& reply);

}  // namespace portico
