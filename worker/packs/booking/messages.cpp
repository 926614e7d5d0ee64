#include "worker/packs/booking/messages.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/icalendar.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/wording.hpp"

namespace portico::booking {
namespace {

// The outbox's names, in the order of Notice.
constexpr std::string_view kinds[]{"confirmation", "change", "reminder", "link", "cancellation", "cancellation"};

std::string reminder_topic(const Booking& booking) { return concat("booking/", booking.id, "/reminder"); }
std::string offer_topic(const Hold& hold) { return concat("hold/", hold.id); }

std::string calendar_of(const Desk& desk, const Booking& booking, std::string_view url) {
  const Settings& settings = desk.settings();
  const auto location = location_of(desk, booking);
  const std::string_view base_url = desk.context.deployment.base_url;
  return to_icalendar({.uid = concat(booking.reference, '@', base_url.substr(base_url.rfind('/') + 1)),
                       .sequence = booking.version,
                       .written_at = desk.now(),
                       .start = booking.date_from,
                       .end = booking.date_till,
                       .summary = booking.event_id || settings.name.empty() ? booking.title : settings.name,
                       .description = booking.reference,
                       .location = location.empty() ? settings.address : location,
                       .url = std::string(url),
                       .cancelled = booking.status == Status::cancelled});
}

OutgoingMessage message_for(const Desk& desk, const Booking& booking, Notice notice, std::string_view url,
                            std::string_view from_staff = {}) {
  auto [subject, text] = word_notice(desk, booking, notice, url, from_staff);
  return {.kind = std::string(kinds[std::to_underlying(notice)]),
          .recipient = booking.contact.email,
          .subject = std::move(subject),
          .text = std::move(text),
          .calendar = notice == Notice::reminder ? "" : calendar_of(desk, booking, url)};
}

Result<> queue_reminder(const Desk& desk, const Booking& booking, std::string_view url) {
  const Instant due = booking.date_from - std::chrono::hours(desk.settings().reminder_hours);
  if (booking.status != Status::confirmed || due == booking.date_from || due <= desk.now()) return {};
  auto reminder = message_for(desk, booking, Notice::reminder, url);
  reminder.topic = reminder_topic(booking);
  reminder.send_at = due;
  reminder.useful_until = booking.date_from;
  TRY(queue_message(desk.context, std::move(reminder)));
  return {};
}

}  // namespace

Result<Mailing> notify(const Desk& desk, Booking& booking, Notice notice, Enclosures with) {
  if (notice != Notice::link) withdraw_reminder(desk, booking);
  if (booking.contact.email.empty() || !can_send_messages(desk.store)) return Mailing::not_sent;
  std::string url;
  if (!with.token.empty()) {
    url = manage_url(desk, booking, with.token);
  } else if (notice < Notice::cancellation) {
    url = manage_url(desk, booking, issue_token(desk.store, booking));
    TRY(Table<Booking>(desk.store).save(booking));
  }
  auto message = message_for(desk, booking, notice, url, with.message);
  // Under one topic, a confirmation that was held up cannot arrive after the cancellation.
  if (notice != Notice::link) message.topic = concat("booking/", booking.id);
  const auto mailing = TRY(queue_message(desk.context, std::move(message)));
  if (notice != Notice::link) TRY(queue_reminder(desk, booking, url));
  return mailing;
}

void withdraw_reminder(const Desk& desk, const Booking& booking) {
  withdraw_messages(desk.store, reminder_topic(booking));
}

Result<Mailing> send_offer(const Desk& desk, const Hold& hold, const Contact& contact, std::string_view token) {
  auto [subject, text] = word_offer(desk, hold, contact, offer_url(desk, token));
  return queue_message(desk.context, {.kind = "offer",
                                      .recipient = contact.email,
                                      .subject = std::move(subject),
                                      .text = std::move(text),
                                      .topic = offer_topic(hold),
                                      .useful_until = hold.expires_at});
}

void withdraw_offer(const Desk& desk, const Hold& hold) { withdraw_messages(desk.store, offer_topic(hold)); }

std::string issue_token(Store& store, Booking& booking) {
  constexpr std::size_t most_tokens = 12;
  auto& hashes = booking.token_hashes;
  // The first stays good, so asking for links locks nobody out.
  if (hashes.size() == most_tokens) hashes.erase(hashes.begin() + 1);
  auto token = random_secret(store.host());
  hashes.push_back(hash_secret(token));
  return token;
}

std::string manage_url(const Desk& desk, const Booking& booking, std::string_view token) {
  return concat(desk.context.deployment.base_url, "/manage/#reference=", booking.reference, "&token=", token);
}

std::string offer_url(const Desk& desk, std::string_view token) {
  return concat(desk.context.deployment.base_url, "/manage/#offer=", token);
}

}  // namespace portico::booking
