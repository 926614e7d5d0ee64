#include "worker/services/outbox.hpp"

#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "tests/support/outside.hpp"
#include "tests/support/people.hpp"
#include "tests/support/with_pack.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

struct Remind {
  std::int64_t hours = 0;
  bool withdraw = false;

  static constexpr About about{"remind", "Write to Ada about a dinner in a week.", "test", Effect::create};
  static constexpr Field fields[]{field<&Remind::hours>("hours", "When."),
                                  field<&Remind::withdraw>("withdraw", "Or not.")};

  Result<RawJson> run(Call& call) const {
    if (withdraw) {
      withdraw_messages(call.store, "dinner");
      return RawJson{"{}"};
    }
    const auto now = call.store.now();
    return to_json(
        TRY(queue_message(call, {"reminder", "ada@example.com", "Dinner\r\nBcc: eve", "secret-link", "BEGIN:VCALENDAR",
                                 "dinner", now + std::chrono::hours(hours), now + std::chrono::days(7)})));
  }
};

constexpr Tool tools[]{tool<Remind>()};
const Pack reminders{.name = "reminders", .toolsets = {{Door::console, tools}}};

struct Venue : TestServer {
  ScriptedService mail{*this};

  Venue() : TestServer(with_pack(reminders)) {
    CHECK(configure(R"({"channel":"mail_api","key":"re_secret","from":"Trattoria <tables@example.com>"})") == "");
  }
  std::string configure(std::string settings) { return admin("update_mail_settings", std::move(settings)).error; }
  void remind(Duration then_wait) {
    CHECK(text(admin("remind")) == "queued");
    wait(then_wait);
  }
  std::string outbox(std::string_view member = "state") { return admin("list_messages").each(member); }
};

TEST_CASE("Without a mail service, nothing is sent or stored") {
  Venue venue;
  CHECK(venue.configure(R"({"channel":"none"})") == "");
  CHECK(text(venue.admin("remind")) == "not_sent");
  CHECK(venue.outbox() == "");
  CHECK(venue.admin("send_test_message", R"({"to":"a@example.com"})").error.starts_with("no mail service is set up"));
}

TEST_CASE("Ada's message waits sealed, and reaches the mail API under one key after three failures") {
  Venue venue;
  venue.mail.script = {answered(500, "re_secret"), stalled(), answered(429, "{}", {{"retry-after", "3600"}})};
  venue.remind(30s);
  CHECK(venue.outbox("lastError") == "the mail service answered HTTP 500");
  CHECK(venue.outbox("recipient") == "ada@example.com");
  for (const auto* secret : {"secret-link", "ada@example.com", "re_secret"}) CHECK(!is_stored(venue, secret));
  CHECK(!venue.admin("list_messages").response.body.contains("secret-link"));

  venue.wait(1h);
  CHECK(venue.outbox("attempts") == "3");
  venue.wait(5min);
  CHECK(venue.outbox() == "sent");
  CHECK(venue.mail.requests.size() == 4);
  const auto sent = venue.mail.last();
  for (const auto& request : venue.mail.requests) CHECK((request.headers == sent.headers && request.body == sent.body));
  CHECK(sent.url == "https://api.resend.com/emails");
  CHECK(find_value(sent.headers, "authorization") == "Bearer re_secret");
  CHECK(find_value(sent.headers, "idempotency-key").value_or("").starts_with("msg_"));
  CHECK(text(json(sent.body)["subject"]) == "Dinner  Bcc: eve");
  CHECK(from_base64(text(json(sent.body)["attachments"][0]["content"])) == "BEGIN:VCALENDAR");
  CHECK(venue.admin("retry_message", R"({"id":1})").error == "id: this message has been sent");

  venue.wait(std::chrono::days(31));
  CHECK(venue.outbox() == "");
}

TEST_CASE("A message without an answer is sent again only where that is safe, or when Mina says so") {
  Venue venue;
  venue.mail.script = {stalled()};
  SUBCASE("the service does not deduplicate") {
    CHECK(venue.configure(R"({"deduplicates":false})") == "");
    venue.remind(1s);
  }
  SUBCASE("another service has taken its place") {
    venue.remind(1s);
    CHECK(venue.configure(R"({"url":"https://mail.example","key":"k"})") == "");
  }
  SUBCASE("the service has forgotten the key by then") {
    venue.mail.script.push_back(answered(429, "{}", {{"retry-after", "86400"}}));
    venue.remind(1s);
  }
  venue.wait(48h);
  CHECK(venue.outbox() == "unknown");
  CHECK(venue.admin("retry_message", R"({"id":1})").error == "");
  venue.wait(1s);
  CHECK(venue.outbox() == "sent");
}

TEST_CASE("An attempt whose reply is lost with the instance counts as one without an answer") {
  Venue venue;
  CHECK(venue.configure(R"({"deduplicates":false})") == "");
  CHECK(text(venue.admin("remind")) == "queued");
  CHECK(venue.app().wake({}).has_value());
  venue.restart();
  venue.wait(1h);
  CHECK(venue.outbox() == "unknown");
  CHECK(venue.mail.requests.empty());
}

TEST_CASE("A refused message fails at once, and one to a dead service after eleven attempts") {
  Venue venue;
  venue.mail.script = {answered(422)};
  venue.mail.usual = answered(503);
  venue.remind(1s);
  venue.remind(48h);
  CHECK(venue.outbox() == "failed failed");
  CHECK(venue.outbox("attempts") == "11 1");
  venue.wait(std::chrono::days(7));
  CHECK(venue.admin("retry_message", R"({"id":1})").error == "id: this message is too late to be of use");
}

TEST_CASE("A reminder goes at its time, unless it was withdrawn or its recipient erased") {
  Venue venue;
  CHECK(venue.admin("remind", R"({"hours":5})").error == "");
  venue.wait(4h);
  CHECK(venue.outbox() == "queued");
  venue.wait(1h);
  CHECK(venue.admin("remind", R"({"hours":5})").error == "");
  CHECK(venue.admin("remind", R"({"withdraw":true})").error == "");
  CHECK(venue.admin("remind", R"({"hours":9})").error == "");
  venue.wait(6h);
  CHECK(venue.outbox() == "queued withdrawn sent");
  CHECK(venue.admin("list_messages", R"({"state":"withdrawn"})").each("id") == "2");
  CHECK(venue.admin("erase_messages", R"({"recipient":"Ada@example.com"})")["erased"].integer() == 3);
  venue.wait(6h);
  CHECK(venue.outbox() == "");
  CHECK(venue.mail.requests.size() == 1);
}

TEST_CASE("Mina's mail settings are checked, and her key never follows a new address") {
  Venue venue;
  CHECK(venue.configure(R"({"url":"https://other.example"})") == "key: is required for a new channel or url");
  CHECK(venue.configure(R"({"url":"http://other.example","key":"k"})").starts_with("url: must be an https URL"));
  CHECK(venue.configure(R"({"from":"Trattoria"})").starts_with("from: must be an address"));
  CHECK(venue.configure(R"({"from":"A\nB <a@example.com>"})") == "from: must be one line");
  CHECK(venue.configure(R"({"channel":"webhook"})").starts_with("url: must be an https URL"));
  CHECK(venue.configure(R"({"channel":"webhook","url":"https://a.example","key":"short"})")
            .starts_with("key: must be whsec_"));
  CHECK(!venue.admin("get_mail_settings").response.body.contains("re_secret"));
  venue.mail.script = {answered(401, "re_secret")};
  CHECK(venue.admin("send_test_message", R"({"to":"a@example.com"})")
            .error.starts_with("the mail service refused the key"));
  CHECK(venue.admin("send_test_message", R"({"to":"a@example.com"})")["sent"].boolean() == true);

  const auto hook = venue.admin("update_mail_settings", R"({"channel":"webhook","url":"https://hooks.example/in/"})");
  CHECK(text(hook["key"]).starts_with("whsec_"));
  CHECK(!venue.admin("update_mail_settings", R"({"retentionDays":7})")["key"].exists());
  venue.remind(1s);
  CHECK(venue.mail.last().url == "https://hooks.example/in/");
  CHECK(!find_value(venue.mail.last().headers, "authorization"));
  CHECK(text(json(venue.mail.last().body)["type"]) == "message.reminder");

  CHECK(venue.configure(R"({"channel":"mail_api","key":"re_new"})") == "");
  venue.remind(1s);
  CHECK(venue.mail.last().url == "https://api.resend.com/emails");
}

}  // namespace
}  // namespace portico::testing
