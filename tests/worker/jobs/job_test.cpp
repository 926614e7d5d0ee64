#include <doctest/doctest.h>

#include "tests/support/with_pack.hpp"

namespace portico::testing {
namespace {

using std::chrono::days;
using std::chrono::minutes;

// Posts its payload. A payload that starts with + comes again an hour later, without it.
Result<JobOutcome> post_letter(Context& context, const Job& job, const Resumption& resumption) {
  if (resumption.replies.empty()) return Fetch{{{.url = job.payload}}, "posted"};
  std::ignore = context.store.next_number("delivered");
  if (resumption.state != "posted" || resumption.replies.front().delivery != Delivery::answered) {
    return fail(Code::not_available, "no answer");
  }
  if (job.payload.starts_with('+')) return JobAgain{context.store.now() + minutes(60), job.payload.substr(1)};
  return JobDone{};
}

constexpr JobKind letter{"letter", &post_letter, 4};

struct Send {
  std::string text;
  std::int64_t delay = 0;
  bool regret = false;

  static constexpr About about{"send", "Post a letter later.", "test", Effect::create};
  static constexpr Field fields[]{field<&Send::text>("text", "What."), field<&Send::delay>("minutes", "When."),
                                  field<&Send::regret>("regret", "Fail afterwards.")};

  Result<RawJson> run(Call& call) const {
    schedule(call.store, letter, call.store.now() + minutes(delay), text);
    if (regret) return fail(Code::conflict, "regretted");
    return RawJson{"{}"};
  }
};

struct Delivered {
  static constexpr About about{"delivered", "Count the letters, once.", "test", Effect::update};
  static Result<RawJson> run(Call& call) { return RawJson{concat(call.store.next_number("delivered") - 1)}; }
};

constexpr Tool tools[]{tool<Send>(), tool<Delivered>()};
const Pack post{.name = "post", .toolsets = {{Door::integration, tools}}, .jobs = {&letter}};

// Notes each attempt as `text@minute`.
struct PostOffice {
  TestServer server{with_pack(post)};
  Instant opened = server.host.time;
  std::vector<std::string> attempts;
  int outages = 0;

  PostOffice() {
    server.forgetful = true;
    server.network = [this](const OutboundRequest& request) {
      attempts.push_back(concat(request.url, '@', (server.host.time - opened) / minutes(1)));
      return OutboundReply{outages-- > 0 ? Delivery::unknown : Delivery::answered};
    };
  }
  std::string after(Duration time) {
    server.wait(time);
    return join(attempts, " ");
  }
};

TEST_CASE_FIXTURE(PostOffice, "jobs run once, when they are due, unless the call that made them failed") {
  server.client().call("send", R"({"text":"late","minutes":30})");
  server.client().call("send", R"({"text":"early","minutes":10})");
  server.client().call("send", R"({"text":"never","minutes":5,"regret":true})");
  CHECK(after(minutes(9)) == "");
  CHECK(after(days(3)) == "early@10 late@30");
}

TEST_CASE_FIXTURE(PostOffice, "a failed job leaves no trace, and is tried again at growing intervals") {
  outages = 3;
  server.client().call("send", R"({"text":"a"})");
  CHECK(after(days(3)) == "a@0 a@1 a@3 a@7");
  CHECK(server.client().call("delivered").dump() == "1");
}

TEST_CASE_FIXTURE(PostOffice, "a job that keeps failing is given up, with a line in the log, and blocks no other") {
  outages = 5;
  server.client().call("send", R"({"text":"a"})");
  server.client().call("send", R"({"text":"b","minutes":20})");
  CHECK(after(days(3)) == "a@0 a@1 a@3 a@7 b@20 b@21");
  CHECK(std::ranges::count_if(server.host.logged, [](const auto& line) { return line.starts_with("gave up"); }) == 1);
}

TEST_CASE_FIXTURE(PostOffice, "a job that comes again starts with all of its attempts") {
  outages = 3;
  server.client().call("send", R"({"text":"+a"})");
  CHECK(after(minutes(10)) == "+a@0 +a@1 +a@3 +a@7");
  outages = 1;
  CHECK(after(days(3)) == "+a@0 +a@1 +a@3 +a@7 a@67 a@68");
}

TEST_CASE_FIXTURE(PostOffice, "an attempt counts even if the instance is lost in the middle of it") {
  server.client().call("send", R"({"text":"a"})");
  int begun = 0;
  for (int hour = 0; hour < 8; ++hour, server.host.time += minutes(60)) {
    begun += server.app().wake({}) ? 1 : 0;
    server.restart();
  }
  CHECK(begun == 4);
}

TEST_CASE_FIXTURE(PostOffice, "a backlog is worked off in full") {
  for (int count = 0; count < 70; ++count) server.client().call("send", R"({"text":"a"})");
  server.wait(Duration(0));
  CHECK(server.client().call("delivered").dump() == "70");
}

}  // namespace
}  // namespace portico::testing
