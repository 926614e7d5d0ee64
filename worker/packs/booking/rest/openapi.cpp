#include "worker/packs/booking/rest/openapi.hpp"

#include <utility>

#include "worker/packs/booking/rest/routes.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico::booking::rest {
namespace {

constexpr std::string_view components =
    R"({"securitySchemes":{"bearer":{"type":"http","scheme":"bearer",)"
    R"("description":"A user key or an OAuth token for the booking door."},)"
    R"("apiKey":{"type":"apiKey","in":"header","name":"X-API-KEY"}},)"
    R"("parameters":{"IdempotencyKey":{"name":"Idempotency-Key","in":"header",)"
    R"("description":"A repeat within a day, with the same arguments, gets the first answer and does nothing.",)"
    R"("schema":{"type":"string","maxLength":200}}},)"
    R"("responses":{"Error":{"description":"The message names the cause.","content":{"application/json":{"schema":)"
    R"({"type":"object","required":["error"],"properties":{"error":{"type":"object","required":["code","message"],)"
    R"("properties":{"code":{"type":"string"},"message":{"type":"string"}}}}}}}}}})";

void write_parameter(JsonWriter& out, const Parameter& parameter, std::string_view name, std::string_view place) {
  JsonWriter alone;
  write_schema(alone, {&parameter, 1});
  const Field& field = parameter.field;
  out.begin_object().member("name", name).member("in", place).member("description", field.description);
  out.member("required", place == "path" || field.rules.required);
  out.key("schema").raw(Json::parse(alone.take()).value_or(Json())["properties"][field.name].dump()).end_object();
}

void write_arguments(JsonWriter& out, const Route& route, const Tool& tool) {
  std::vector<Parameter> in_body;
  out.key("parameters").begin_array();
  for (const Parameter& parameter : tool.parameters()) {
    const auto name = parameter.field.name;
    if (route.path.contains(concat('{', name, '}'))) {
      write_parameter(out, parameter, name, "path");
    } else if (route.has_body()) {
      in_body.push_back(parameter);
    } else if (name == token_argument) {
      write_parameter(out, parameter, "Manage-Token", "header");
    } else {
      write_parameter(out, parameter, name, "query");
    }
  }
  if (!tool.about.retry_key.empty()) out.raw(R"({"$ref":"#/components/parameters/IdempotencyKey"})");
  out.end_array();
  if (in_body.empty()) return;
  out.key("requestBody").begin_object().member("required", true);
  write_schema(out.key("content").begin_object().key("application/json").begin_object().key("schema"), in_body);
  out.end_object().end_object().end_object();
}

void write_operation(JsonWriter& out, const Route& route, const Tool& tool, std::string_view version) {
  out.key(lower_case(route.method)).begin_object().member("operationId", concat(tool.about.name, '_', version));
  out.array_member("tags", std::array{version}).member("summary", tool.about.name);
  out.member("description", tool.about.summary);
  write_arguments(out, route, tool);
  out.key("responses").begin_object().key(concat(route.status));
  out.raw(R"({"description":"The tool's result.","content":{"application/json":{"schema":{"type":"object"}}}})");
  out.key("default").raw(R"({"$ref":"#/components/responses/Error"})").end_object().end_object();
}

void write_paths(JsonWriter& out, const Catalogue& catalogue) {
  std::string_view open_path;
  for (const Route& route : routes) {
    const Offer* offer = catalogue.find(route.tool);
    if (offer == nullptr) continue;
    if (route.path != open_path) {
      if (!std::exchange(open_path, route.path).empty()) out.end_object();
      out.key(concat(resources_path, route.path)).begin_object();
    }
    write_operation(out, route, *offer->tool, "v2");
  }
  if (!open_path.empty()) out.end_object();
  for (const Offer& offer : catalogue.offers()) {
    if (offer.door != Door::booking) continue;
    write_operation(out.key(concat(tools_path, offer.tool->about.name)).begin_object(), {"POST"}, *offer.tool, "v1");
    out.end_object();
  }
}

}  // namespace

std::string openapi_document(const Context& context) {
  JsonWriter out;
  out.begin_object().member("openapi", "3.1.0").key("info").begin_object();
  out.member("title", "Portico booking").member("version", product_version);
  out.member("description", "Which operations answer depends on the agent mode and on the rights of the key's user.");
  out.end_object().key("servers").begin_array().begin_object().member("url", context.deployment.base_url);
  out.end_object().end_array().key("security").raw(R"([{"bearer":[]},{"apiKey":[]}])");
  write_paths(out.key("paths").begin_object(), context.catalogue);
  return out.end_object().key("components").raw(components).end_object().take();
}

}  // namespace portico::booking::rest
