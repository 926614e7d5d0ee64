#include "tests/worker/api/shop.hpp"

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico::testing {

const std::string_view Shop::document = R"(
openapi: 3.0.3
info: {title: Shop, version: 1.2}
servers:
  - url: https://{host}/v1/
    variables: {host: {default: shop.example}}
paths:
  /orders:
    get:
      operationId: listOrders
      summary: List orders
      tags: [orders]
      parameters:
        - {name: customer_id, in: query, schema: &number {type: integer, minimum: 1}}
        - {name: state, in: query, schema: &texts {type: array, items: {type: string}}}
        - {name: ids, in: query, explode: false, schema: *texts}
        - {name: words, in: query, style: spaceDelimited, schema: *texts}
        - {name: colours, in: query, style: pipeDelimited, schema: *texts}
        - {name: filter, in: query, style: deepObject, schema: {type: object, properties: {city: {type: string}}}}
        - {name: extra, in: query, schema: {type: object}}
        - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: "page[size]", in: query, schema: {<<: *number, maximum: 50}}
        - {name: X-Trace, in: header, schema: {type: string}}
        - {name: Authorization, in: header, required: true, schema: {type: string}}
        - {name: X-Forwarded-Host, in: header, schema: {type: string}}
    post:
      operationId: createOrder
      tags: [orders]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
  /orders/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {operationId: getOrder, summary: Read an order}
    delete: {operationId: deleteOrder}
    patch:
      operationId: updateOrder
      requestBody:
        content:
          application/merge-patch+json:
            schema: {properties: {id: {type: string}, note: {type: string, nullable: true}}}
  /customers/{customer_id}/settings:
    put:
      operationId: putSettings
      parameters: [{name: customer_id, in: path, required: true, schema: {type: integer}}]
      requestBody: {content: {application/json: {schema: {type: object}}}}
  /maps/{at}/tiles{size}:
    get:
      operationId: getMap
      parameters:
        - {name: at, in: path, style: matrix, explode: true, schema: {type: object}}
        - {name: size, in: path, style: label, schema: {type: array, items: {type: integer}}}
  /refunds:
    post:
      operationId: refund
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {properties: {reason: {type: string}, lines: *texts, meta: {type: object}}}
            encoding: {meta: {style: deepObject}}
  /accounts:
    get: {operationId: get_accounts}
  /photos:
    post:
      requestBody: {content: {multipart/form-data: {schema: {type: object}}}}
components:
  schemas:
    Order:
      required: [id, lines]
      properties:
        id: {type: integer, readOnly: true}
        customer: {properties: {email: {type: string}, name: {type: string}}}
        lines:
          type: array
          items:
            required: [sku]
            properties: {sku: {type: string, pattern: '^\d{3}$'}, count: *number, warehouse: {type: integer}}
)";

Shop::Shop(std::string_view openapi) : imported(import(openapi, "")) {
  CHECK(imported.error == "");
  server.network = [this](const OutboundRequest& request) {
    received.push_back(request);
    auto reply = replies.empty() ? answered(200, "{}") : replies.front();
    if (!replies.empty()) replies.erase(replies.begin());
    return reply;
  };
}

Answer Shop::import(std::string_view openapi, std::string_view query) {
  return server.admin(concat("import_api_document", query), std::string(openapi));
}

Answer Shop::admin(std::string_view action, std::string_view members) {
  return server.admin(action, concat(R"({"apiId":1)", members.empty() ? "" : ",", members, '}'));
}

Answer Shop::change(std::string_view operation, std::string_view members) {
  return admin("update_api_operation", concat(R"("operation":")", operation, R"(",)", members));
}

Client Shop::open_everything() {
  const auto list_of = [](const Answer& page, std::string_view member) {
    std::vector<std::string> values;
    for (const auto item : page["items"].items()) values.push_back(item[member].dump());
    return concat('[', join(values, ","), ']');
  };
  const auto usable = admin("list_api_operations", R"("usable":true)");
  const auto picked = admin("pick_api_operations", R"("operations":)" + list_of(usable, "operation"));
  return server.integration(concat(R"({"name":"Shop","slug":"shop","oauth":true,"registration":true,"tools":)",
                                   list_of(picked, "toolName"), '}'));
}

std::string Shop::sent_by(const Client& client, std::string_view tool, std::string_view arguments) {
  received.clear();
  const auto answer = client.call(tool, arguments);
  if (received.empty()) return answer.error;
  const OutboundRequest& request = received.back();
  constexpr std::string_view base = "https://shop.example/v1";
  const auto target = request.url.starts_with(base) ? request.url.substr(base.size()) : request.url;
  return std::string(trim(concat(request.method, ' ', target, ' ', request.body)));
}

std::string Shop::header(std::string_view name) const {
  return std::string(received.empty() ? "no request" : find_value(received.back().headers, name).value_or(""));
}

OutboundReply answered(int status, std::string body, NamedValues headers) {
  return {Delivery::answered, {status, std::move(headers), std::move(body)}};
}

std::string with_paths(std::string_view paths, std::string_view components) {
  return concat("openapi: 3.1.0\nservers: [{url: 'https://shop.example/v1'}]\ncomponents: {schemas: ", components,
                "}\npaths: {", paths, "}\n");
}

std::string with_body(std::string_view schema, std::string_view components) {
  return with_paths(
      concat("/things: {post: {operationId: add, requestBody: {content: {application/json: {schema: ", schema, "}}}}}"),
      components);
}

}  // namespace portico::testing
