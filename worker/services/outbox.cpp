#include "worker/services/outbox.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/services/mail.hpp"
#include "worker/services/outbox_entry.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view purpose = "outbox letter";
// The pauses double from a minute, so the last attempt comes after 17 hours.
constexpr std::int64_t most_attempts = 11;
// Services remember an id for a day.
constexpr Duration deduplicated_for = 23h;
// The state of an attempt before which the message had certainly not arrived.
constexpr std::string_view first_doubt = "first";

Result<std::string> hash_of(const Context& context, std::string_view recipient) {
  return to_hex(hmac_sha256(TRY(tenant_secret(context)), concat("recipient ", lower_case(trim(recipient)))));
}

Result<Letter> open_letter(const Context& context, const OutboxEntry& entry) {
  return unpack<Letter>(TRY(open_secret(context, purpose, entry.sealed_letter))).value_or(Letter{});
}

Result<JobOutcome> give_up(Store& store, OutboxEntry& entry, std::string why) {
  entry.state = entry.in_doubt_since ? MessageState::unknown : MessageState::failed;
  entry.last_error = std::move(why);
  TRY(Table<OutboxEntry>(store).save(entry));
  return JobDone{};
}

bool is_safe_to_send(const OutboxEntry& entry, const MailSettings& settings, Instant now) {
  const auto since = entry.in_doubt_since;
  return !since || (settings.deduplicates && settings.url_set_at <= *since && now < *since + deduplicated_for);
}

// First attempts keep their order, but a later attempt would put old news after the new.
bool is_overtaken(Store& store, const OutboxEntry& entry) {
  if (entry.topic.empty() || (entry.attempts == 0 && !entry.last_error)) return false;
  const Query later{.index = "topic", .equal = {key_part(entry.topic)}, .from = key_part(entry.id + 1), .limit = 1};
  return !Table<OutboxEntry>(store).list(later).empty();
}

// Commits the doubt before the request leaves, since its answer may never come back.
Result<JobOutcome> attempt(Context& context, OutboxEntry& entry) {
  Store& store = context.store;
  const Instant now = store.now();
  const auto settings = load_single<MailSettings>(store);
  if (entry.state != MessageState::queued || entry.due_at > now) return JobDone{};
  if (is_overtaken(store, entry)) {
    entry.state = MessageState::withdrawn;
    TRY(Table<OutboxEntry>(store).save(entry));
    return JobDone{};
  }
  if (entry.useful_until && now > *entry.useful_until) {
    return give_up(store, entry, concat("too late to be of use", entry.last_error ? "; " + *entry.last_error : ""));
  }
  if (entry.attempts >= most_attempts || !is_safe_to_send(entry, *settings, now)) {
    return give_up(store, entry, entry.last_error.value_or("an attempt was interrupted"));
  }
  auto request = open_letter(context, entry).and_then([&](const Letter& letter) {
    return settings->request_for(context, letter);
  });
  if (!request) return give_up(store, entry, std::move(request).error().message);

  Fetch fetch{{*std::move(request)}, std::string(entry.in_doubt_since ? "" : first_doubt)};
  entry.in_doubt_since = entry.in_doubt_since.value_or(now);
  ++entry.attempts;
  TRY(Table<OutboxEntry>(store).save(entry));
  return fetch;
}

// What is kept of a sent message holds no manage link.
Result<JobOutcome> note_sent(Context& context, OutboxEntry& entry) {
  auto letter = TRY(open_letter(context, entry));
  letter.text = letter.calendar = "";
  entry.sealed_letter = TRY(seal_secret(context, purpose, pack(letter)));
  entry.state = MessageState::sent;
  entry.in_doubt_since.reset();
  TRY(Table<OutboxEntry>(context.store).save(entry));
  return JobDone{};
}

Result<JobOutcome> note_reply(Context& context, OutboxEntry& entry, const Resumption& resumption) {
  Store& store = context.store;
  const OutboundReply& reply = resumption.replies.front();
  auto outcome = check_mail_reply(reply);
  if (outcome) return note_sent(context, entry);
  if (entry.state != MessageState::queued) return JobDone{};
  if (reply.delivery != Delivery::unknown && resumption.state == first_doubt) entry.in_doubt_since.reset();

  // A wrong key or address can be put right in time for the next attempt; a refused message cannot.
  const bool is_refused = std::ranges::contains(std::array{400, 410, 413, 422}, reply.response.status);
  if (is_refused || reply.delivery == Delivery::not_available || entry.attempts >= most_attempts ||
      !is_safe_to_send(entry, *load_single<MailSettings>(store), store.now())) {
    return give_up(store, entry, std::move(outcome).error().message);
  }
  const Instant due = store.now() + 1min * (1 << entry.attempts) / 2;
  entry.due_at = std::max(due, retry_time(reply, store.now()).value_or(due));
  entry.last_error = std::move(outcome).error().message;
  TRY(Table<OutboxEntry>(store).save(entry));
  return JobAgain{entry.due_at, concat(entry.id)};
}

Result<JobOutcome> run(Context& context, const Job& job, const Resumption& resumption) {
  auto entry = Table<OutboxEntry>(context.store).get(parse_integer(job.payload).value_or(0));
  if (!entry) return JobDone{};
  return resumption.replies.empty() ? attempt(context, *entry) : note_reply(context, *entry, resumption);
}

}  // namespace

const JobKind send_message_job{"send_message", &run};

void OutboxEntry::present(const Context& context) {
  auto letter = open_letter(context, *this).value_or(Letter{});
  recipient = std::move(letter.recipient);
  subject = std::move(letter.subject);
}

Result<> OutboxEntry::queue(Store& store, Instant due) {
  state = MessageState::queued;
  attempts = 0;
  due_at = due;
  expires_at = due + std::chrono::days(load_single<MailSettings>(store)->retention_days);
  TRY(Table<OutboxEntry>(store).save(*this));
  schedule(store, send_message_job, due, concat(id));
  return {};
}

bool can_send_messages(Store& store) { return load_single<MailSettings>(store)->channel != MailChannel::none; }

Result<Mailing> queue_message(const Context& context, OutgoingMessage message) {
  Store& store = context.store;
  if (message.recipient.empty() || !can_send_messages(store)) return Mailing::not_sent;
  // A subject becomes a header line.
  std::ranges::replace_if(message.subject, [](char c) { return c >= 0 && c < ' '; }, ' ');
  const Letter letter{Letter::new_id(store.host()),
                      message.kind,
                      store.now(),
                      std::move(message.recipient),
                      std::move(message.subject),
                      std::move(message.text),
                      std::move(message.calendar)};
  OutboxEntry entry{
      .kind = std::move(message.kind), .topic = std::move(message.topic), .useful_until = message.useful_until};
  entry.recipient_hash = TRY(hash_of(context, letter.recipient));
  entry.sealed_letter = TRY(seal_secret(context, purpose, pack(letter)));
  TRY(entry.queue(store, std::max(store.now(), message.send_at.value_or(store.now()))));
  return Mailing::queued;
}

void withdraw_messages(Store& store, std::string_view topic) {
  if (topic.empty()) return;
  const Table<OutboxEntry> entries(store);
  for (OutboxEntry& entry : entries.where("topic", topic)) {
    if (entry.state == MessageState::sent || entry.state == MessageState::withdrawn) continue;
    entry.state = MessageState::withdrawn;
    // Messages have no unique field, so saving one cannot fail.
    std::ignore = entries.save(entry);
  }
}

Result<std::int64_t> erase_messages_to(const Context& context, std::string_view recipient) {
  const Table<OutboxEntry> entries(context.store);
  const auto found = entries.where("recipientHash", TRY(hash_of(context, recipient)));
  for (const OutboxEntry& entry : found) entries.erase(entry.id);
  return std::ssize(found);
}

}  // namespace portico
