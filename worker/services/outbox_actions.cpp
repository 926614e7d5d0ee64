#include <algorithm>

#include "shared/store/single.hpp"
#include "worker/identity/user.hpp"
#include "worker/services/mail.hpp"
#include "worker/services/outbox.hpp"
#include "worker/services/outbox_entry.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

struct GetMailSettings {
  static constexpr About about{.name = "get_mail_settings",
                               .summary = "Read where the outbox sends its messages. The key is never shown.",
                               .scope = "services:read",
                               .effect = Effect::read};

  static Result<MailSettings> run(Call& call) { return *load_single<MailSettings>(call.store); }
};

struct MailChange : MailSettings {
  using Base = MailSettings;
  std::optional<std::string> given_key;

  static constexpr Field fields[]{field<&MailChange::given_key>(
      "key", "The API key, or the webhook's whsec_ secret. A new webhook without one gets one, which is shown once.")};

  Result<> check() {
    if (channel == MailChannel::webhook) {
      TRY(check_service_url(url, "url"));
    } else {
      url = TRY(read_base_url(url.empty() ? "https://api.resend.com" : url, "url"));
    }
    if (!reply_to.empty()) reply_to = TRY(read_email(reply_to, "replyTo"));
    if (from.empty() && channel == MailChannel::webhook) return {};
    if (std::ranges::any_of(from, [](char c) { return c >= 0 && c < ' '; }))
      return fail(Code::invalid, "from: must be one line");
    std::string_view address = from;
    if (address.ends_with('>')) address = address.substr(0, address.size() - 1).substr(address.rfind('<') + 1);
    TRY(read_email(address, "from"));
    return {};
  }

  // Leaves in `given_key` only a secret that was made here.
  Result<> seal_key(const Context& context) {
    const bool is_made = !given_key && channel == MailChannel::webhook;
    if (!given_key && !is_made) return fail(Code::invalid, "key: is required for a new channel or url");
    const auto plain = is_made ? new_webhook_secret(context.store.host()) : TRY(read_api_key(*given_key, "key"));
    if (channel == MailChannel::webhook && signing_key_in(plain).empty()) {
      return fail(Code::invalid, "key: must be whsec_ and the Base64 of 24 to 64 bytes; leave it out to get one");
    }
    sealed_key = TRY(seal_secret(context, purpose(), plain));
    given_key = is_made ? std::optional(plain) : std::nullopt;
    return {};
  }
};

Result<ToolOutcome> update_mail_settings(Call& call, JsonView arguments) {
  const auto before = load_single<MailSettings>(call.store);
  MailChange change{*before};
  TRY(read_fields(arguments, type_of<MailChange>.fields, &change));
  if (change.channel == MailChannel::none) {
    if (change.given_key) return fail(Code::invalid, "channel: must be mail_api or webhook to take a key");
    change = {{.retention_days = change.retention_days}};
  } else {
    // A mail API's key must not go to the old webhook, nor a webhook's messages to the old mail API.
    if (change.channel != before->channel && !arguments["url"].is_given()) change.url.clear();
    TRY(change.check());
    const bool has_moved = change.purpose() != before->purpose();
    if (has_moved) change.url_set_at = call.store.now();
    if (has_moved || change.given_key) TRY(change.seal_key(call));
  }
  save_single<MailSettings>(call.store, change);
  return to_json(change);
}

struct SendTestMessage {
  std::string to;

  static constexpr About about{.name = "send_test_message",
                               .summary = "Hand one message to the mail service now, and say whether it took it.",
                               .scope = "services:write",
                               .effect = Effect::create,
                               .open_world = true};
  static constexpr Field fields[]{
      field<&SendTestMessage::to>("to", "An email address.", {.required = true, .max = 254})};

  Result<ToolOutcome> run(Call& call) const {
    if (call.resumption) {
      TRY(check_mail_reply(call.resumption->replies.front()));
      return RawJson{R"({"sent":true})"};
    }
    const Letter letter{Letter::new_id(call.store.host()),
                        "test",
                        call.store.now(),
                        TRY(read_email(to, "to")),
                        "A test from Portico",
                        concat("Messages from ", call.deployment.base_url, " reach you.\n")};
    return Fetch{{TRY(load_single<MailSettings>(call.store)->request_for(call, letter))}};
  }
};

struct RetryMessage : RecordId {
  using Base = RecordId;

  static constexpr About about{
      .name = "retry_message",
      .summary = "Send a queued, failed or unknown message now. An unknown one may then arrive twice.",
      .scope = "outbox:write",
      .effect = Effect::update};

  Result<OutboxEntry> run(Call& call) const {
    auto entry = TRY(load_record<OutboxEntry>(call, id));
    if (entry.state == MessageState::sent || entry.state == MessageState::withdrawn) {
      return fail(Code::conflict, "id: this message has been ", name_of(entry.state));
    }
    if (entry.useful_until && call.store.now() > *entry.useful_until) {
      return fail(Code::conflict, "id: this message is too late to be of use");
    }
    if (entry.state == MessageState::unknown) entry.in_doubt_since.reset();
    TRY(entry.queue(call.store, call.store.now()));
    return presented(std::move(entry), call);
  }
};

struct EraseMessages {
  std::string recipient;

  static constexpr About about{.name = "erase_messages",
                               .summary = "Erase all messages to one address, sent or not.",
                               .scope = "outbox:write",
                               .effect = Effect::remove};
  static constexpr Field fields[]{
      field<&EraseMessages::recipient>("recipient", "An email address.", {.required = true, .max = 254})};

  Result<RawJson> run(Call& call) const {
    const auto erased = TRY(erase_messages_to(call, recipient));
    return RawJson{concat(R"({"erased":)", erased, '}')};
  }
};

constexpr Tool actions[]{
    tool<GetMailSettings>(),
    {detail::checked({"update_mail_settings", "Set up the mail API or webhook. What is not given stays.",
                      "services:write", Effect::update}),
     [] { return parameters_of(type_of<MailChange>); }, &update_mail_settings},
    tool<SendTestMessage>(),
    list_tool<OutboxEntry>("list_messages", "outbox:read",
                           "List the outbox, newest first, with states and last errors. Texts are never shown."),
    tool<RetryMessage>(),
    tool<EraseMessages>(),
};

}  // namespace

std::span<const Tool> outbox_actions() { return actions; }

}  // namespace portico
