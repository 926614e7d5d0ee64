#include "worker/services/model.hpp"

#include <doctest/doctest.h>

#include "tests/support/outside.hpp"
#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

OutboundReply says_ok() {
  return answered(200, R"({"choices":[{"message":{"content":"OK"}}],"usage":{"total_tokens":12}})");
}

struct Office : TestServer {
  ScriptedService model{*this};

  Office() {
    CHECK(configure(R"({"baseUrl":"https://api.openai.com/v1/","apiKey":"sk-secret","chatModel":"small"})") == "");
  }
  std::string configure(std::string settings) { return admin("update_model_settings", std::move(settings)).error; }
  std::int64_t spent() { return admin("get_model_settings")["spent"]["total"].integer().value_or(-1); }
};

TEST_CASE("Mina tests her models, and pays what they report") {
  Office office;
  CHECK(office.configure(R"({"embeddingModel":"vectors"})") == "");
  office.model.script = {says_ok(), answered(200, R"({"data":[{"embedding":[0.5,1,-2]}],"usage":{"total_tokens":1}})")};
  CHECK(office.admin("test_model").dump() == R"({"answer":"OK","dimensions":3})");
  CHECK(office.spent() == 13);
  CHECK(office.model.last().url == "https://api.openai.com/v1/embeddings");
  CHECK(find_value(office.model.last().headers, "authorization") == "Bearer sk-secret");
  CHECK(!is_stored(office, "sk-secret"));
  CHECK(!office.admin("get_model_settings").response.body.contains("sk-secret"));
  CHECK(office.admin("disconnect_model").error == "");
  CHECK(office.admin("test_model").error.starts_with("no chat model is set up"));
}

TEST_CASE("Each server gets the length limit by the name that it knows, and only its own key") {
  Office office;
  office.model.usual = says_ok();
  CHECK(office.admin("test_model").error == "");
  CHECK(json(office.model.last().body)["max_completion_tokens"].exists());
  CHECK(office.configure(R"({"baseUrl":"https://user@models.example"})").starts_with("baseUrl: must be"));
  CHECK(office.configure(R"({"baseUrl":"https://models.example"})") == "");
  CHECK(office.admin("test_model").error == "");
  CHECK(json(office.model.last().body)["max_tokens"].exists());
  CHECK(!find_value(office.model.last().headers, "authorization"));
}

TEST_CASE("A refusal costs nothing, a stall stays spent, and the limit holds until midnight") {
  Office office;
  CHECK(office.configure(R"({"dailyTokens":3000})") == "");
  office.model.script = {answered(401, "sk-secret"), stalled(), says_ok()};
  CHECK(office.admin("test_model").error.starts_with("the model service refused the key (HTTP 401)"));
  CHECK(office.spent() == 0);
  CHECK(office.admin("test_model").error == "the model service did not answer: no answer in time");
  CHECK(office.spent() > 2000);
  CHECK(office.admin("test_model").response.status == 429);
  CHECK(office.model.requests.size() == 2);
  office.wait(std::chrono::hours(15));
  CHECK(office.admin("test_model").error == "");
  CHECK(office.spent() == 12);
}

TEST_CASE("Embeddings are read in the texts' order, and only when all are sound") {
  const auto read = [](std::string_view data) {
    return read_embeddings(answered(200, concat(R"({"data":)", data, '}')), 2);
  };
  const auto both = read(R"([{"index":1,"embedding":"AACAPwAAAMA="},{"index":0,"embedding":[0.25,3]}])");
  CHECK((both == std::vector<std::vector<float>>{{0.25, 3}, {1, -2}}));
  for (const auto* data :
       {R"([{"embedding":[1]}])", R"([{"embedding":[1]},{"embedding":[1,2]}])",
        R"([{"embedding":[1]},{"embedding":["x"]}])", R"([{"embedding":[1]},{"index":9,"embedding":[1]}])",
        R"([{"embedding":[1]},{"embedding":[1e99]}])", "null"}) {
    CHECK_MESSAGE(!read(data), data);
  }
}

TEST_CASE("An empty or cut-off answer is an error") {
  CHECK(!read_chat(answered(200, R"({"choices":[]})")));
  CHECK(!read_chat(answered(200, R"({"choices":[{"finish_reason":"length","message":{"content":"Dear"}}]})")));
}

}  // namespace
}  // namespace portico::testing
