#include "worker/packs/api/call/relay.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/api/call/statement.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico::api {
namespace {

constexpr Id kept_writes = 1000;

// What a step waits for.
struct Leg {
  Id api_id = 0;
  // Tells whether the credential is still the same.
  std::string sealed_secret;
  bool for_token = false;
  // A read with a token from an earlier call, which may have been revoked since.
  bool may_repeat = false;
  Id write_id = 0;
  // As they were sent: the stored ones may have changed when the answer comes.
  std::vector<std::string> secrets;

  static constexpr Field fields[]{computed<&Leg::api_id>("apiId"),       computed<&Leg::sealed_secret>("sealedSecret"),
                                  computed<&Leg::for_token>("forToken"), computed<&Leg::may_repeat>("mayRepeat"),
                                  computed<&Leg::write_id>("writeId"),   computed<&Leg::secrets>("secrets")};

  [[nodiscard]] static Leg of(const Resumption& resumption) { return unpack<Leg>(resumption.state).value_or(Leg{}); }
};

struct Token {
  std::string text;
  Instant expires_at;

  static constexpr Field fields[]{computed<&Token::text>("text"), computed<&Token::expires_at>("expiresAt")};
};

bool is_unauthenticated(const OutboundReply& reply) {
  return reply.delivery == Delivery::answered && reply.response.status == 401;
}

Result<Token> read_token(const OutboundReply& reply, const Api& api, Instant now) {
  const auto service = concat("the token endpoint of ", api.name);
  const auto json = TRY(read_json_reply(reply, service, "the client id and the token URL"));
  auto text = read_api_key(json["access_token"].text().value_or(""), "");
  if (!text) return fail(Code::not_available, service, " sent no access_token");
  const auto stated =
      json["expires_in"].text() ? parse_integer(*json["expires_in"].text()) : json["expires_in"].integer();
  constexpr std::int64_t margin = 30;
  const auto seconds = std::clamp<std::int64_t>(stated.value_or(300), margin + 5, 86'400) - margin;
  return Token{*std::move(text), now + std::chrono::seconds(seconds)};
}

std::optional<Token> stored_token(const Context& context, const Api& api) {
  const auto row = context.store.get(api.key(token_row));
  if (!row) return std::nullopt;
  const auto plain = open_secret(context, api.key(token_row), *row);
  return plain ? unpack<Token>(*plain) : std::nullopt;
}

// Its parts that an API might repeat without the rest.
std::vector<std::string> parts_of_secret(Auth kind, const std::string& secret) {
  if (kind == Auth::header) return {secret, secret.substr(secret.rfind(' ') + 1)};
  if (kind != Auth::basic) return {secret};
  const auto colon = secret.find(':');
  // Beside a password such as `x`, the user is the key.
  const bool is_key = secret.size() - colon <= 2;
  return {to_base64(secret), is_key ? secret.substr(0, colon) : secret.substr(colon + 1)};
}

void set_header(OutboundRequest& request, std::string_view name, std::string value) {
  std::erase_if(request.headers, [name](const auto& header) { return header.first == name; });
  request.headers.emplace_back(name, std::move(value));
}

Fetch send(const Api& api, OutboundRequest request, Leg leg) {
  set_header(request, "user-agent", concat("Portico/", product_version));
  request.timeout = std::chrono::seconds(api.timeout_seconds);
  leg.api_id = api.id;
  leg.sealed_secret = api.credential.sealed_secret;
  return {{std::move(request)}, pack(leg)};
}

OutboundRequest token_request(const Credential& credential, std::string_view secret) {
  // RFC 6749 has both encoded first.
  const auto pair = concat(percent_encode(credential.username), ':', percent_encode(secret));
  return {.method = "POST",
          .url = credential.token_url,
          .headers = {{"authorization", "Basic " + to_base64(pair)},
                      {"content-type", "application/x-www-form-urlencoded"},
                      {"accept", "application/json"}},
          .body = concat("grant_type=client_credentials",
                         credential.scope.empty() ? "" : "&scope=", percent_encode(credential.scope)),
          .most_response_bytes = 64'000};
}

Result<Id> note_write(const Call& call, const Api& api) {
  const Table<ApiWrite> writes(call.store);
  const auto write =
      TRY(writes.add({.api_id = api.id, .tool = concat(call.tool->about.name), .actor = call.caller.actor.name}));
  if (write.id > kept_writes) writes.erase(write.id - kept_writes);
  return write.id;
}

}  // namespace

Result<Fetch> relay(Call& call, const Api& api, OutboundRequest request) {
  TRY(api.check_has_address());
  const Credential& credential = api.credential;
  const auto secret =
      credential.kind == Auth::none ? "" : TRY(open_secret(call, api.purpose(), credential.sealed_secret));
  const bool is_read = call.tool->about.effect == Effect::read;
  Leg leg{.secrets = parts_of_secret(credential.kind, secret)};
  if (credential.kind == Auth::client_credentials) {
    const bool has_just_asked = call.resumption != nullptr && Leg::of(*call.resumption).for_token;
    if (has_just_asked) TRY(read_token(call.resumption->replies.front(), api, call.store.now()));
    const auto token = stored_token(call, api);
    if (!token || token->expires_at <= call.store.now()) {
      if (has_just_asked) return fail(Code::conflict, "the credential of ", api.name, " has just changed; call again");
      return send(api, token_request(credential, secret), {.for_token = true});
    }
    set_header(request, "authorization", "Bearer " + token->text);
    leg.secrets.push_back(token->text);
    leg.may_repeat = is_read && call.resumption == nullptr;
  }
  if (credential.kind == Auth::bearer) set_header(request, "authorization", "Bearer " + secret);
  if (credential.kind == Auth::basic) set_header(request, "authorization", "Basic " + to_base64(secret));
  if (credential.kind == Auth::header) set_header(request, credential.header_name, secret);

  request.url.insert(0, api.base_url);
  request.most_response_bytes = static_cast<std::size_t>(api.most_answer_bytes);
  set_header(request, statement_header, leg.secrets.emplace_back(TRY(sign_statement(call, api.base_url, request))));
  if (!is_read) leg.write_id = TRY(note_write(call, api));
  return send(api, std::move(request), std::move(leg));
}

void record_reply(Context& context, const Resumption& resumption) {
  const auto leg = Leg::of(resumption);
  const OutboundReply& reply = resumption.replies.front();
  const Table<ApiWrite> writes(context.store);
  if (auto write = leg.write_id == 0 ? std::nullopt : writes.get(leg.write_id)) {
    if (reply.delivery == Delivery::answered) write->status = reply.response.status;
    std::ignore = writes.save(*write);
    if (reply.delivery == Delivery::not_available) writes.erase(write->id);
  }

  const auto api = Table<Api>(context.store).cached(leg.api_id);
  if (!api || api->credential.kind != Auth::client_credentials || api->credential.sealed_secret != leg.sealed_secret) {
    return;
  }
  const auto key = api->key(token_row);
  if (!leg.for_token) {
    if (is_unauthenticated(reply)) context.store.erase(key);
    return;
  }
  auto sealed = read_token(reply, *api, context.store.now()).and_then([&](const Token& token) {
    return seal_secret(context, key, pack(token));
  });
  if (sealed) context.store.put(key, *std::move(sealed));
}

const OutboundReply* final_reply(const Call& call) {
  if (call.resumption == nullptr) return nullptr;
  const auto leg = Leg::of(*call.resumption);
  const OutboundReply& reply = call.resumption->replies.front();
  return leg.for_token || (leg.may_repeat && is_unauthenticated(reply)) ? nullptr : &reply;
}

std::vector<std::string> secrets_sent(const Call& call) { return Leg::of(*call.resumption).secrets; }

}  // namespace portico::api
