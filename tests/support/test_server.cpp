#include "tests/support/test_server.hpp"

#include <utility>

#include <doctest/doctest.h>

#include "shared/file.hpp"
#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"

namespace portico::testing {
namespace {

std::string text_of(JsonView value) { return value.text() ? std::string(*value.text()) : value.dump(); }

HttpRequest post_request(std::string_view target, std::string_view key, std::string body, NamedValues headers = {}) {
  const auto query = std::min(target.find('?'), target.size());
  if (!key.empty()) headers.emplace_back("authorization", concat("Bearer ", key));
  headers.emplace_back("content-type", "application/json");
  return {"POST", std::string(target.substr(0, query)), std::string(target.substr(std::min(query + 1, target.size()))),
          std::move(headers), std::move(body)};
}

}  // namespace

Answer to_answer(HttpResponse response) {
  Answer answer{response.body.empty() ? Json() : json(response.body)};
  answer.error = answer["error"]["message"].text().value_or("");
  answer.response = std::move(response);
  return answer;
}

Client client_for(TestServer& server, JsonView endpoint) {
  const auto url = text_of(endpoint["url"]);
  return {&server, url.substr(std::min(TestServer::base_url.size(), url.size())),
          std::string(endpoint["key"].text().value_or(""))};
}

Json json(std::string_view text) {
  auto parsed = Json::parse(text);
  return parsed ? *parsed : *Json::parse(JsonWriter().value(parsed.error().message).take());
}

std::string Answer::each(std::string_view member) const {
  if (!error.empty()) return error;
  std::vector<std::string> values;
  for (const auto item : is_array() ? items() : (*this)["items"].items()) values.push_back(text_of(item[member]));
  return join(values, " ");
}

Answer Client::post(std::string body, NamedValues headers) const {
  return to_answer(server->send(post_request(path, key, std::move(body), std::move(headers))));
}

Answer Client::call(std::string_view tool, std::string_view arguments) const {
  auto reply = post(concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", tool,
                           R"(","arguments":)", arguments, "}}"));
  if (!reply.error.empty()) return reply;
  const auto text = text_of(reply["result"]["content"][0]["text"]);
  if (reply["result"]["isError"].exists()) return {{}, text, std::move(reply.response)};
  return {json(text), "", std::move(reply.response)};
}

std::string Client::tools() const {
  const auto reply = post(R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})");
  return Answer{json(reply["result"]["tools"].dump()), reply.error}.each("name");
}

TestServer::TestServer(ServerOptions options) : options_(std::move(options)) {
  std::seed_seq seed(options_.tenant.begin(), options_.tenant.end());
  host.dice.seed(seed);
  options_.variables.emplace_back("PORTICO_SECRET", "a-deployment-secret-for-tests-only");
  options_.variables.emplace_back("PORTICO_OPERATOR_TOKEN", operator_token);
  restart();
  const auto created =
      send(post_request("/admin/api/create_tenant", operator_token, concat(R"({"demo":")", options_.demo, "\"}")));
  CHECK_MESSAGE(created.status == 200, created.body);
  credentials = json(created.body);
}

void TestServer::restart() {
  app_ = std::make_unique<App>(host, options_.tenant, std::string(base_url), options_.variables, options_.packs);
}

Resumption TestServer::fetch(Fetch wanted) {
  Resumption resumption{std::move(wanted.state)};
  for (const auto& request : wanted.requests)
    resumption.replies.push_back(network ? network(request) : OutboundReply{});
  return resumption;
}

HttpResponse TestServer::send(HttpRequest request) {
  constexpr std::size_t small_body = 64UZ * 1024;
  const bool large = request.body.size() > small_body;
  const std::string body = large ? std::exchange(request.body, {}) : "";
  std::size_t sent = 0;
  for (Step step{std::move(request), large};;) {
    if (forgetful) restart();
    auto outcome = app_->step(step);
    if (auto* response = std::get_if<HttpResponse>(&outcome)) return std::move(*response);
    if (auto* read = std::get_if<ReadBody>(&outcome)) {
      step.request.body = MemoryFile(body).read(sent, read->bytes);
      sent += step.request.body.size();
      step.more_body = sent < body.size();
      step.resumption = {std::move(read->state)};
    } else {
      step.resumption = fetch(std::get<Fetch>(std::move(outcome)));
    }
  }
}

Answer TestServer::admin(std::string_view action, std::string body) {
  return to_answer(
      send(post_request(concat("/admin/api/", action), text_of(credentials["adminKey"]), std::move(body))));
}

Client TestServer::client(std::string_view endpoint) { return client_for(*this, credentials["endpoints"][endpoint]); }

Client TestServer::integration(std::string_view settings) {
  const auto created = admin("create_integration", std::string(settings));
  CHECK(created.error == "");
  return client_for(*this, admin("create_integration_key", concat(R"({"integrationId":)", created["id"].dump(), '}')));
}

void TestServer::wait(Duration time) {
  const Instant end = host.time + time;
  while (host.wake_time && *host.wake_time <= end) {
    host.time = std::max(host.time, *std::exchange(host.wake_time, std::nullopt));
    for (auto wanted = app_->wake({}); wanted;) {
      auto resumption = fetch(std::move(*wanted));
      if (forgetful) restart();
      wanted = app_->wake(resumption);
    }
  }
  host.time = end;
}

}  // namespace portico::testing
