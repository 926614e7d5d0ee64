#include "worker/packs/api/call/answer.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/relay.hpp"
#include "worker/packs/api/openapi/recipe.hpp"
#include "worker/packs/api/openapi/schema.hpp"
#include "worker/services/outside.hpp"

namespace portico::api {
namespace {

constexpr std::string_view in_doubt =
    ". The change may have been made, and was not sent again: check before repeating it";

// The length of `c` at the start of a text, as itself or as JSON, a URL or HTML escape it; 0 if it is not there.
std::size_t written_length(std::string_view text, char c) {
  if (!is_alphanumeric(c) && !text.empty() && "\\%&"sv.contains(text.front())) {
    const auto hex = to_hex({&c, 1});
    for (const auto& escape : {concat('\\', c), "\\u00" + hex, '%' + hex, concat("&#x", hex, ';'),
                               concat("&#", int{static_cast<unsigned char>(c)}, ';')}) {
      if (equal_ignoring_case(text.substr(0, escape.size()), escape)) return escape.size();
    }
  }
  return text.starts_with(c) ? 1 : 0;
}

std::size_t written_length(std::string_view text, std::string_view secret) {
  std::size_t length = 0;
  for (const char c : secret) {
    const auto step = written_length(text.substr(length), c);
    if (step == 0) return text.starts_with(secret) ? secret.size() : 0;
    length += step;
  }
  return length;
}

// Some APIs echo a request's headers, above all in errors.
std::string without_secrets(const HttpResponse& response, std::vector<std::string> secrets) {
  // A shorter one would be found in ordinary data.
  const std::size_t shortest = response.status / 100 == 2 ? 8 : 4;
  std::erase_if(secrets, [shortest](const std::string& secret) { return secret.size() < shortest; });
  std::string out;
  for (std::string_view rest = response.body; !rest.empty();) {
    std::size_t length = 0;
    for (const auto& secret : secrets) length = std::max(length, written_length(rest, secret));
    out += length > 0 ? "[secret]"sv : rest.substr(0, 1);
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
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
  const auto body = without_secrets(reply.response, secrets_sent(call));
  if (reply.response.status / 100 != 2) return to_error(call, api, reply, body);
  return to_result(reply.response, body);
}

}  // namespace portico::api
