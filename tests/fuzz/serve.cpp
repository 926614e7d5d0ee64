#include "tests/fuzz/serve.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

#include "shared/crypto.hpp"
#include "shared/json/writer.hpp"
#include "tests/fuzz/sandbox.hpp"

namespace portico::fuzz {
namespace {

std::string text_of(JsonView value) { return std::string(value.text().value_or("")); }

HttpRequest read_request(JsonView line) {
  HttpRequest request{text_of(line["method"]), text_of(line["path"]), text_of(line["query"])};
  for (const auto& [name, value] : line["headers"].members()) request.headers.emplace_back(name, text_of(value));
  request.body = from_base64(text_of(line["body"])).value_or("");
  return request;
}

void write_response(const HttpResponse& response) {
  JsonWriter out;
  out.begin_object().member("status", response.status).key("headers").begin_object();
  for (const auto& [name, value] : response.headers) out.untrusted_key(name).value(value);
  out.end_object().member("body", to_base64(response.body)).end_object();
  std::puts(out.take().c_str());
  std::fflush(stdout);
}

}  // namespace

int serve() {
  Sandbox sandbox;
  sandbox.load();
  sandbox.go_back();
  char* line = nullptr;
  for (std::size_t room = 0; getline(&line, &room, stdin) > 0; sandbox.checkpoint()) {
    const Json request = Json::parse(line).value_or(Json());
    sandbox.outside = [&request, next = 0UZ] mutable {
      const auto answer = request["answers"][next++];
      return json_response(200, answer.exists() ? answer.dump() : "{}");
    };
    const auto response = sandbox.send(read_request(request));
    sandbox.wait(Duration(0));
    write_response(response);
  }
  std::free(line);
  sandbox.save();
  return 0;
}

}  // namespace portico::fuzz
