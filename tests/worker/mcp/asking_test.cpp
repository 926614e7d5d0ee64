#include <doctest/doctest.h>

#include "tests/support/with_pack.hpp"
#include "tests/worker/mcp/messages.hpp"

namespace portico::testing::rpc {
namespace {

struct Confirmation {
  bool confirm = false;

  static constexpr Field fields[]{field<&Confirmation::confirm>("confirm", "Go ahead?", {.required = true})};
};

struct Shred {
  std::int64_t invoice = 0;
  std::string reason;

  static constexpr About about{"shred", "Delete an invoice after asking.", "test", Effect::remove};
  static constexpr Field fields[]{field<&Shred::invoice>("invoice", "Which."), field<&Shred::reason>("reason", "Why.")};

  Result<ToolOutcome> run(Call& call) const {
    const auto count = call.store.next_number("shredded");
    if (!TRY(form_answer<Confirmation>(call, "ok"))) {
      return Ask{{form_question("ok", concat("Delete invoice ", invoice, '?'), type_of<Confirmation>)}, "the plan"};
    }
    return JsonWriter().begin_array().value(call.dialogue.state).value(count).end_array().take_json();
  }
};

struct Burn : Shred {
  using Base = Shred;
  static constexpr About about{"burn", "The same under another name.", "test", Effect::remove};
};

struct Approve {
  static constexpr About about{"approve", "Send the user to a page.", "test", Effect::update};
  static Result<ToolOutcome> run(Call&) { return Ask{{url_question("page", "Approve", "https://portico.example/a")}}; }
};

constexpr Tool tools[]{tool<Shred>(), tool<Burn>(), tool<Approve>()};
const Pack asking{.name = "asking", .toolsets = {{Door::integration, tools}}};

constexpr std::string_view forms = R"({"elicitation":{}})";
constexpr std::string_view seven = R"({"invoice":7,"reason":"twice"})";
constexpr std::string_view yes = R"({"ok":{"action":"accept","content":{"confirm":true,"more":1}},"other":{}})";

struct Round {
  std::string tool = "shred";
  std::string_view arguments = seven;
  std::string_view capabilities = forms;
  // Both are JSON.
  std::string state = "null";
  std::string_view responses = "null";

  [[nodiscard]] Answer from(const Client& client) const {
    const auto params = concat(R"({"name":")", tool, R"(","arguments":)", arguments, R"(,"requestState":)", state,
                               R"(,"inputResponses":)", responses, ',', meta(capabilities), '}');
    return client.post(request("tools/call", params), modern_headers("tools/call", tool));
  }
};

std::string state_in(const Answer& answer) { return answer["result"]["requestState"].dump(); }
std::string said(const Answer& answer) {
  return std::string(answer["result"]["content"][0]["text"].text().value_or(""));
}

TEST_CASE("Mina is asked before an invoice is deleted, and nothing changes until she agrees") {
  TestServer server(with_pack(asking));
  const auto client = server.client();
  const auto asked = Round{}.from(client);
  CHECK(asked["result"]["resultType"].text() == "input_required");
  CHECK(asked["result"]["inputRequests"].dump() == json(R"({"ok":{"method":"elicitation/create","params":{
      "mode":"form","message":"Delete invoice 7?","requestedSchema":{"type":"object","additionalProperties":false,
      "properties":{"confirm":{"type":"boolean","description":"Go ahead?"}},"required":["confirm"]}}}})")
                                                       .dump());

  const auto state = state_in(asked);
  const auto reply = [&](std::string_view responses) {
    return Round{.state = state, .responses = responses}.from(client);
  };
  CHECK(reply("{}")["result"]["resultType"].text() == "input_required");
  CHECK(said(reply(R"({"ok":{"action":"decline"}})")) == "the user said no; nothing was changed");
  CHECK(said(reply(R"({"ok":{"action":"cancel"}})")) == "the user said no; nothing was changed");
  CHECK(said(reply(R"({"ok":{"action":"accept","content":{"confirm":3}}})")) == "confirm: must be true or false");
  CHECK(verdict(reply("[]")) == "200 -32602");

  server.restart();
  const Round reordered{.arguments = R"({ "reason": "twice", "invoice": 7 })", .state = state, .responses = yes};
  CHECK(said(reordered.from(client)) == R"(["the plan",1])");
}

TEST_CASE("a request's state is good for ten minutes, unchanged, and for the same key, tool and arguments") {
  TestServer server(with_pack(asking));
  const auto client = server.client();
  const auto state = state_in(Round{}.from(client));
  const auto is_refused = [](const Answer& answer) {
    return verdict(answer) == "200 -32602" && answer.error.starts_with("requestState: was not issued for this call");
  };

  for (std::size_t at = 1; at + 1 < state.size(); at += 7) {
    auto changed = state;
    changed[at] = changed[at] == 'A' ? 'B' : 'A';
    CHECK(is_refused(Round{.state = changed, .responses = yes}.from(client)));
  }
  for (const auto* other : {R"("")", R"("!")", "7", "{}"}) {
    CHECK(is_refused(Round{.state = other, .responses = yes}.from(client)));
  }
  CHECK(is_refused(Round{.tool = "burn", .state = state, .responses = yes}.from(client)));
  CHECK(is_refused(Round{.arguments = R"({"invoice":8,"reason":"twice"})", .state = state}.from(client)));
  const auto second_key = server.admin("create_integration_key", R"({"integrationId":1})");
  CHECK(is_refused(
      Round{.state = state}.from({&server, client.path, std::string(second_key["key"].text().value_or(""))})));
  auto options = with_pack(asking);
  options.tenant = "other";
  TestServer neighbour(options);
  CHECK(is_refused(Round{.state = state}.from(neighbour.client())));

  server.wait(std::chrono::minutes(10));
  CHECK(said(Round{.state = state, .responses = yes}.from(client)) == R"(["the plan",1])");
  server.wait(Duration(1));
  CHECK(Round{.state = state, .responses = yes}.from(client).error ==
        "requestState: has expired; start again without it");
}

TEST_CASE("a client is asked only in the ways that it declared") {
  TestServer server(with_pack(asking));
  const auto needed = [&](const Round& round) {
    const auto answer = round.from(server.client());
    return concat(verdict(answer), ' ', answer["error"]["data"]["requiredCapabilities"].dump());
  };
  CHECK(needed({.capabilities = "{}"}) == R"(400 -32021 {"elicitation":{}})");
  CHECK(needed({.capabilities = R"({"elicitation":{"form":{}}})"}) == "200 null");
  // The remedy must differ from what the client has declared already.
  CHECK(needed({.capabilities = R"({"elicitation":{"url":{}}})"}) == R"(400 -32021 {"elicitation":{"form":{}}})");
  CHECK(needed({"approve", "{}", forms}) == R"(400 -32021 {"elicitation":{"url":{}}})");
  CHECK(needed({"approve", "{}", R"({"elicitation":{"url":{}}})"}) == "200 null");

  CHECK(server.client().call("shred").error.contains("takes a client that speaks MCP 2026-07-28"));
  CHECK(server.admin("shred").error.contains("takes an MCP client"));
}

}  // namespace
}  // namespace portico::testing::rpc
