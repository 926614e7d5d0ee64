#include "tests/fuzz/sandbox.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <utility>

#include "shared/bytes.hpp"
#include "shared/text/concat.hpp"
#include "tests/fuzz/targets.hpp"

namespace portico::fuzz {
namespace {

constexpr std::string_view operator_token = "operator-token-of-32-characters!";

std::string path_of(std::string_view file) {
  const char* folder = std::getenv("PORTICO_FUZZ_TENANT");
  expect(folder != nullptr, "PORTICO_FUZZ_TENANT names a folder");
  return concat(folder, '/', file);
}

std::string read_file(std::string_view name) {
  std::ifstream file(path_of(name), std::ios::binary);
  return {std::istreambuf_iterator(file), {}};
}

void check_headers(const NamedValues& headers) {
  for (const auto& [name, value] : headers) {
    const auto line = concat(name, ": ", value);
    expect(std::ranges::none_of(line, [](char c) { return c == '\r' || c == '\n' || c == '\0'; }),
           "a header is one line", line);
  }
}

void check(const HttpResponse& response) {
  expect(response.status != 500 && !response.body.contains(R"("code":-32603)"), "no error is internal", response.body);
  check_headers(response.headers);
  // Larger ones may have more values than a request may.
  if (response.header("content-type") != "application/json" || response.body.size() > Json::most_values) return;
  const auto parsed = Json::parse(response.body);
  expect(parsed || parsed.error().message.contains("nested"), "the answer is JSON", response.body);
}

}  // namespace

Sandbox::Sandbox() {
  host_.before_commit = [this](const Changes& changes) {
    for (const auto& [key, value] : changes) undo_.try_emplace(key, memory_.get(key));
  };
  go_back();
}

void Sandbox::create_tenant(std::string_view demo) {
  const auto created = post("/admin/api/create_tenant", operator_token, concat(R"({"demo":")", demo, "\"}"));
  expect(created.status == 200, "the tenant is created", created.body);
  credentials = *Json::parse(created.body);
}

void Sandbox::load() {
  const auto rows = read_file("rows");
  for (ByteReader in(rows); !in.at_end();) {
    const std::string key(in.text());
    memory_.rows[key] = in.text();
  }
  credentials = Json::parse(read_file("credentials.json")).value_or(Json());
}

void Sandbox::save() const {
  ByteWriter rows;
  for (const auto& [key, value] : memory_.rows) rows.text(key).text(value);
  std::ofstream(path_of("rows"), std::ios::binary) << rows.bytes();
}

void Sandbox::go_back() {
  memory_.commit(std::exchange(undo_, {}));
  memory_.time = start_;
  memory_.wake_time.reset();
  memory_.logged.clear();
  // Never the secrets that the stored tenant already has.
  memory_.dice.seed(memory_.rows.size());
  const NamedValues variables{{"PORTICO_SECRET", "a-deployment-secret-for-tests-only"},
                              {"PORTICO_OPERATOR_TOKEN", std::string(operator_token)},
                              {"PORTICO_CONFIG_DOOR", "open"},
                              {"PORTICO_CALLS_PER_SECOND", "1000000"}};
  app_ = std::make_unique<App>(host_, "main", std::string(base_url), variables, product_packs());
}

Resumption Sandbox::answer(Fetch fetch) const {
  Resumption resumption{std::move(fetch.state)};
  for (const auto& request : fetch.requests) {
    check_headers(request.headers);
    resumption.replies.push_back({Delivery::answered, outside()});
  }
  return resumption;
}

HttpResponse Sandbox::send(HttpRequest request) {
  for (Step step{std::move(request)};;) {
    auto outcome = app_->step(step);
    if (auto* response = std::get_if<HttpResponse>(&outcome)) {
      check(*response);
      return std::move(*response);
    }
    step.resumption = answer(std::get<Fetch>(std::move(outcome)));
  }
}

HttpResponse Sandbox::post(std::string_view target, std::string_view key, std::string_view body) {
  const auto path = take_until(target, "?");
  return send({"POST",
               std::string(path),
               std::string(target),
               {{"authorization", concat("Bearer ", key)}, {"content-type", "application/json"}},
               std::string(body)});
}

HttpResponse Sandbox::act(std::string_view action, std::string_view body) {
  return post(concat("/admin/api/", action), credentials["adminKey"].text().value_or(""), body);
}

void Sandbox::wait(Duration time) {
  memory_.time += time;
  for (auto fetch = app_->wake({}); fetch;) fetch = app_->wake(answer(*std::move(fetch)));
}

}  // namespace portico::fuzz
