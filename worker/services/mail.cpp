#include "worker/services/mail.hpp"

#include "shared/crypto.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico {
namespace {

constexpr std::string_view secret_prefix = "whsec_";

OutboundRequest mail_api_request(const MailSettings& settings, std::string_view key, const Letter& letter) {
  JsonWriter out;
  out.begin_object().member("from", settings.from).array_member("to", std::array{letter.recipient});
  out.optional_member("reply_to", settings.reply_to).member("subject", letter.subject).member("text", letter.text);
  if (!letter.calendar.empty()) {
    out.key("attachments").begin_array().begin_object().member("filename", "event.ics");
    out.member("content_type", "text/calendar; charset=utf-8").member("content", to_base64(letter.calendar));
    out.end_object().end_array();
  }
  auto request = json_request(settings.url + "/emails", key, out.end_object().take());
  request.headers.emplace_back("idempotency-key", letter.id);
  return request;
}

OutboundRequest webhook_request(const MailSettings& settings, std::string_view secret, const Letter& letter,
                                Instant now) {
  JsonWriter out;
  out.begin_object().member("type", "message." + letter.kind).member("timestamp", letter.written_at);
  out.key("data").begin_object().member("to", letter.recipient).optional_member("from", settings.from);
  out.optional_member("replyTo", settings.reply_to).member("subject", letter.subject).member("text", letter.text);
  out.optional_member("calendar", letter.calendar).end_object();
  auto request = json_request(settings.url, "", out.end_object().take());

  const auto seconds = concat(std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count());
  const auto signature = hmac_sha256(signing_key_in(secret), concat(letter.id, '.', seconds, '.', request.body));
  request.headers.emplace_back("webhook-id", letter.id);
  request.headers.emplace_back("webhook-timestamp", seconds);
  request.headers.emplace_back("webhook-signature", "v1," + to_base64(signature));
  return request;
}

}  // namespace

std::string Letter::new_id(Host& host) { return "msg_" + to_hex(random_bytes(host, 16)); }

std::string MailSettings::purpose() const { return concat(name_of(channel), ' ', url); }

Result<OutboundRequest> MailSettings::request_for(const Context& context, const Letter& letter) const {
  if (channel == MailChannel::none) return fail(Code::conflict, "no mail service is set up; call update_mail_settings");
  const auto secret = TRY(open_secret(context, purpose(), sealed_key));
  if (channel == MailChannel::mail_api) return mail_api_request(*this, secret, letter);
  return webhook_request(*this, secret, letter, context.store.now());
}

std::string signing_key_in(std::string_view secret) {
  if (!secret.starts_with(secret_prefix)) return "";
  auto bytes = from_base64(secret.substr(secret_prefix.size())).value_or("");
  return bytes.size() >= 24 && bytes.size() <= 64 ? bytes : "";
}

std::string new_webhook_secret(Host& host) { return concat(secret_prefix, to_base64(random_bytes(host, 32))); }

Result<> check_mail_reply(const OutboundReply& reply) {
  return check_reply(reply, "the mail service", "the URL and the sender");
}

}  // namespace portico
