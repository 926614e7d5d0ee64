#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "tests/support/outside.hpp"
#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view dinner =
    R"({"date_from":"2027-01-09T19:30","number":2,"contact":{"name":"Ada","email":"ada@example.com"}})";

std::string quoted(std::string_view words) { return JsonWriter().value(words).take(); }

OutboundReply completion(std::string_view message, int tokens) {
  return answered(200, concat(R"({"choices":[{"message":)", message, R"(}],"usage":{"total_tokens":)", tokens, "}}"));
}

OutboundReply says(std::string_view words, int tokens = 100) {
  return completion(concat(R"({"content":)", quoted(words), '}'), tokens);
}

OutboundReply calls(std::string_view tool, std::string_view arguments = "{}") {
  return completion(concat(R"({"content":null,"tool_calls":[{"id":"c1","function":{"name":")", tool,
                           R"(","arguments":)", quoted(arguments), "}}]}"),
                    100);
}

struct Website : TestServer {
  ScriptedService model{*this};
  std::string address = "192.0.2.1";

  Website() {
    configure(R"({"baseUrl":"https://models.example/v1","chatModel":"small"})");
    model.usual = says("Hello");
  }
  void configure(std::string settings) { CHECK(admin("update_model_settings", std::move(settings)).error == ""); }

  Answer rpc(std::string_view method, std::string_view params = "{}") {
    const auto body = concat(R"({"jsonrpc":"2.0","id":1,"method":")", method, R"(","params":)", params, '}');
    const auto answer = to_answer(send({"POST", "/mcp/visitor", "", {}, body, address}));
    return {json(answer["result"].dump()), answer.error, answer.response};
  }
  Answer chat(std::string_view message, std::string_view state = "") {
    return rpc("portico/chat", concat(R"({"message":)", quoted(message), R"(,"state":)", quoted(state), '}'));
  }
  bool offers_chat() {
    return rpc("initialize", R"({"protocolVersion":"2025-03-26"})")["capabilities"]["experimental"]["portico/chat"]
        .exists();
  }
  // Of the messages that the model got last.
  [[nodiscard]] std::string heard(std::string_view member) const {
    return Answer{json(json(model.last().body)["messages"].dump())}.each(member);
  }
  std::int64_t spent() { return admin("get_model_settings")["spent"]["byVisitors"].integer().value_or(-1); }
};

TEST_CASE("The chat is offered to visitors only, while there is a model, and is no tool") {
  Website site;
  site.forgetful = false;
  const auto tools = site.client("visitor").tools();
  CHECK(site.offers_chat());
  CHECK(site.client("booking")
            .post(R"({"jsonrpc":"2.0","id":1,"method":"portico/chat"})")
            .error.starts_with("unknown method"));
  site.configure(R"({"visitorPercent":0})");
  CHECK(!site.offers_chat());
  CHECK(site.admin("disconnect_model").error == "");
  CHECK(site.chat("Hello").error.starts_with("unknown method"));
  CHECK(site.client("visitor").tools() == tools);
}

TEST_CASE("Ada books by chat, through the visitors' tools and into the audit trail") {
  Website site;
  site.model.script = {calls("venue_info"), says("Saturday at 19:30 for two?"), calls("booking_create", dinner),
                       says("Booked.")};
  const auto first = site.chat("A table on Saturday, please");
  CHECK(text(first["reply"]) == "Saturday at 19:30 for two?");
  CHECK(first["changes"].size() == 0);
  std::vector<std::string> offered;
  for (const auto request = json(site.model.last().body); const auto tool : request["tools"].items()) {
    offered.push_back(text(tool["function"]["name"]));
  }
  CHECK(join(offered, " ") == site.client("visitor").tools());

  const auto second = site.chat("Yes", text(first["state"]));
  CHECK(site.heard("role") == "system user assistant tool assistant user assistant tool");
  CHECK(text(second["changes"][0]["result"]["status"]) == "confirmed");
  CHECK(site.admin("list_audit_entries", R"({"tool":"booking_create"})").each("actor") == "visitor");
  CHECK(site.spent() == 400);
  CHECK(!is_stored(site, "A table on Saturday"));
}

TEST_CASE("The model can do no more than the visitor, and is told so") {
  Website site;
  const std::pair<OutboundReply, const char*> attempts[]{
      {calls("customer_search", R"({"query":"a"})"), "Error: unknown tool"},
      {calls("list_users"), "Error: unknown tool"},
      {calls("booking_get", R"({"reference":"ABC"})"), "Error: manage_token: is required"},
      {calls("venue_info", "{oops"), "Error: "}};
  for (const auto& [reply, told] : attempts) {
    site.model.script = {reply};
    CHECK(text(site.chat("Hello")["reply"]) == "Hello");
    CHECK_MESSAGE(site.heard("content").contains(told), told);
  }
}

TEST_CASE("Switching the agent off while the model thinks stops its tool call") {
  Website site;
  site.network = [&](const OutboundRequest&) {
    CHECK(site.admin("update_door_settings", R"({"agentActive":false})").error == "");
    return calls("booking_create", dinner);
  };
  const auto answer = site.chat("Book it");
  CHECK(text(answer["problem"]) == "unavailable");
  CHECK(answer["changes"].size() == 0);
  CHECK(site.spent() == 100);
}

TEST_CASE("A booking is not lost when the model then fails or stalls") {
  for (const auto& failure : {answered(500, "sk-secret"), answered(200, "<html>"), stalled()}) {
    Website site;
    site.model.script = {calls("booking_create", dinner), failure};
    const auto answer = site.chat("Book it");
    CHECK(text(answer["problem"]) == "unavailable");
    CHECK(answer["changes"][0]["result"]["manage_token"].exists());
    CHECK(!answer.response.body.contains("sk-secret"));
    CHECK(text(site.chat("Did it work?", text(answer["state"]))["reply"]) == "Hello");
    CHECK(site.heard("role") == "system user assistant tool assistant user");
  }
}

TEST_CASE("A turn that is sent again books once, and never gets another conversation's booking") {
  Website site;
  const auto book = [&](std::string_view state) {
    site.model.script = {calls("booking_create", dinner)};
    return text(site.chat("Yes", state)["changes"][0]["result"]["reference"]);
  };
  const auto state = text(site.chat("A table, please")["state"]);
  const auto reference = book(state);
  CHECK(book(state) == reference);
  CHECK(book(text(site.chat("A table, please")["state"])) != reference);
}

TEST_CASE("A model that loops is stopped after six requests") {
  Website site;
  site.model.usual = calls("venue_info");
  CHECK(text(site.chat("Hello")["problem"]) == "too_many_steps");
  CHECK(site.model.requests.size() == 6);
}

TEST_CASE("A visitor can neither read nor forge the history, and it stays bounded") {
  Website site;
  site.forgetful = false;
  auto state = text(site.chat("My secret wish")["state"]);
  CHECK(!from_base64url(state).value_or("secret").contains("secret"));
  auto forged = state;
  forged[40] = forged[40] == 'A' ? 'B' : 'A';
  CHECK(site.chat("Go on", forged).error.starts_with("state: this conversation has ended"));
  CHECK(site.rpc("portico/chat", R"({"message":"a","messages":[]})").error.starts_with("messages: "));
  CHECK(site.chat(std::string(1001, 'a')).error.starts_with("message: must"));

  SUBCASE("in time") { site.wait(std::chrono::hours(2)); }
  SUBCASE("in length") {
    site.model.usual = says(std::string(1500, 'b'));
    for (int turn = 1; turn < 30; ++turn) state = text(site.chat("More", state)["state"]);
    CHECK(site.heard("role").starts_with("system user assistant"));
    CHECK(!site.heard("content").contains("My secret wish"));
  }
  CHECK(site.chat("Go on", state).error.starts_with("state: this conversation has ended"));
}

TEST_CASE("One visitor cannot use up the others' tokens, nor all of them the staff's") {
  Website site;
  site.forgetful = false;
  SUBCASE("messages") {
    for (int message = 0; message < 30; ++message) CHECK(site.chat("Hello")["reply"].exists());
    CHECK(text(site.chat("Hello")["problem"]) == "limit");
    CHECK(site.model.requests.size() == 30);
  }
  SUBCASE("tokens") {
    site.model.usual = says("Hello", 165'000);
    for (const auto* address : {"192.0.2.1", "192.0.2.2", "192.0.2.3"}) {
      site.address = address;
      CHECK(site.chat("Hello")["reply"].exists());
      CHECK(text(site.chat("Hello")["problem"]) == "limit");
    }
    site.address = "192.0.2.4";
    CHECK(text(site.chat("Hello")["problem"]) == "limit");
    CHECK(site.spent() == 495'000);
    CHECK(site.admin("test_model").error == "");
  }
}

TEST_CASE("Turns that are under way at once count against their address") {
  Website site;
  site.forgetful = false;
  std::int64_t reserved = 0;
  std::string problems;
  // Each turn starts the next while it waits for the model.
  site.network = [&](const OutboundRequest&) {
    reserved = site.spent();
    const auto next = site.chat("Hello");
    problems += text(next["problem"]);
    return says("Hello");
  };
  CHECK(site.chat("Hello")["reply"].exists());
  CHECK(problems == "limit");
  CHECK(reserved < 170'000);
  site.network = [](const OutboundRequest&) { return says("Hello"); };
  CHECK(site.chat("Hello")["reply"].exists());
}

TEST_CASE("A first turn that is sent again under its key books once") {
  Website site;
  const auto book = [&](std::string_view key) {
    site.model.script = {calls("booking_create", dinner)};
    const auto answer = site.rpc("portico/chat", concat(R"({"message":"Book it","idempotency_key":")", key, "\"}"));
    return answer.error + text(answer["changes"][0]["result"]["reference"]);
  };
  const auto reference = book("twenty-random-letters");
  CHECK(book("twenty-random-letters") == reference);
  CHECK(book("twenty-other-letters!") != reference);
  CHECK(book("guessable").starts_with("idempotency_key: must"));
}

}  // namespace
}  // namespace portico::testing
