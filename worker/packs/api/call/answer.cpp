#include "worker/packs/api/call/answer.hpp"

#include "shared/text/replace.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/relay.hpp"
#include "worker/packs/api/openapi/recipe.hpp"
#include "worker/packs/api/openapi/schema.hpp"
#include "worker/services/outside.hpp"

namespace portico::api {
namespace {

constexpr std::string_view in_doubt =
    ". The change may have been made, and was not sent again: check before repeating it";

// Some APIs echo a request's headers, above all in errors.
std::string without_secrets(std::string body, const std::vector<std::string>& secrets) {
  // A shorter one would be found in ordinary data.
  constexpr std::size_t shortest_secret = 8;
  for (const auto& secret : secrets) {
    if (secret.size() >= shortest_secret) body = replace_all(body, secret, "[secret]");
  }
  return body;
}

// Keeps the order of members and the digits of numbers, which a tree would not.
RawJson compact(std::string_view json) {
  std::string out;
  bool in_string = false;
  bool escaped = false;
  for (const char c : json) {
    if (in_string || !is_space(c)) out += c;
    if (c == '"' && !escaped) in_string = !in_string;
    escaped = c == '\\' && !escaped;
  }
  return {std::move(out)};
}

RawJson to_result(const HttpResponse& response, std::string_view body) {
  const auto type = media_type(response.header("content-type").value_or("application/json"));
  if (body.starts_with("\xEF\xBB\xBF")) body.remove_prefix(3);
  if (is_json_media_type(type) && Json::parse(body)) return compact(body);
  JsonWriter out;
  out.begin_object().member("status", response.status);
  if (find_invalid_utf8(body) || body.contains('\0')) {
    out.member("note", concat("The answer is a file of ", body.size(), " bytes, which a tool cannot show."));
  } else {
    out.optional_member("text", body);
  }
  return out.end_object().take_json();
}

std::unexpected<Error> to_error(const Call& call, const Api& api, const OutboundReply& reply, std::string_view body) {
  const int status = reply.response.status;
  auto message = concat(api.name, " answered HTTP ", status);
  if (status / 100 == 3) message += ", a redirect, which is not followed";
  if (status == 401) message += ", so its owner should check the stored credential";
  if (const auto time = retry_time(reply, call.store.now()); time > call.store.now()) {
    message +=
        concat(", and asks to wait ", std::chrono::ceil<std::chrono::seconds>(*time - call.store.now()).count(), " s");
  }
  if (status >= 500 && call.tool->about.effect != Effect::read) message += in_doubt;
  const auto said = abridge(body.substr(0, find_invalid_utf8(body).value_or(body.size())), 1500);
  if (!said.empty()) message += ". It said: " + said;
  // Never `forbidden`, which would stand for a refusal of Portico's own.
  return fail(status == 404 ? Code::not_found : status / 100 == 4 ? Code::invalid : Code::not_available, message);
}

}  // namespace

Result<RawJson> read_answer(const Call& call, const Api& api, const OutboundReply& reply) {
  if (reply.delivery != Delivery::answered) {
    auto error = check_reply(reply, api.name).error();
    if (reply.delivery == Delivery::unknown) {
      error.message += call.tool->about.effect == Effect::read ? ". Try again, or ask for less" : in_doubt;
    }
    return std::unexpected(std::move(error));
  }
  const auto body = without_secrets(reply.response.body, secrets_of(call, api));
  if (reply.response.status / 100 != 2) return to_error(call, api, reply, body);
  return to_result(reply.response, body);
}

}  // namespace portico::api
