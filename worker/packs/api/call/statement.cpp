#include "worker/packs/api/call/statement.hpp"

#include "shared/crypto.hpp"
#include "shared/signing_key.hpp"
#include "shared/store/single.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/tools/tool.hpp"

namespace portico::api {
namespace {

Result<SigningKey> key_of(const Context& context) {
  return SigningKey(hmac_sha256(TRY(tenant_secret(context)), "caller statement"));
}

// The members that RFC 7638 hashes, in its order, with the object still open.
JsonWriter begin_public_key(const SigningKey& key) {
  JsonWriter out;
  out.begin_object().member("crv", "Ed25519").member("kty", "OKP").member("x", to_base64url(key.public_key()));
  return out;
}

std::string thumbprint(const SigningKey& key) {
  return to_base64url(sha256(begin_public_key(key).end_object().take()));
}

}  // namespace

std::string subject_of(const Caller& caller) {
  return caller.user_id == 0 ? caller.credential : concat("user/", caller.user_id);
}

Result<std::string> sign_statement(const Call& call, std::string_view audience, const OutboundRequest& request) {
  constexpr std::int64_t lifetime_seconds = 60;
  const auto key = TRY(key_of(call));
  const Caller& caller = call.caller;
  const auto now = std::chrono::floor<std::chrono::seconds>(call.store.now()).time_since_epoch().count();

  JsonWriter header;
  header.begin_object().member("alg", "EdDSA").member("typ", "JWT").member("kid", thumbprint(key)).end_object();
  JsonWriter claims;
  claims.begin_object().member("iss", call.deployment.base_url).member("aud", audience);
  claims.member("sub", subject_of(caller)).member(caller.user_id == 0 ? "name" : "email", caller.actor.name);
  claims.optional_member("client", caller.actor.client).optional_member("support", caller.actor.support);
  claims.member("tool", call.tool->about.name).member("htm", request.method);
  claims.member("htu", std::string_view(request.url).substr(0, request.url.find('?')));
  claims.member("iat", now).member("exp", now + lifetime_seconds);
  claims.member("jti", to_hex(random_bytes(call.store.host(), 16))).end_object();

  const auto signed_part = concat(to_base64url(header.take()), '.', to_base64url(claims.take()));
  return concat(signed_part, '.', to_base64url(key.sign(signed_part)));
}

std::optional<StepOutcome> serve_caller_keys(Context& context, std::string_view path, const Step&) {
  if (path != caller_keys_path || !find_single<Tenant>(context.store)) return std::nullopt;
  const auto key = key_of(context);
  if (!key) return error_response(key.error());
  auto jwk = begin_public_key(*key);
  jwk.member("kid", thumbprint(*key)).member("alg", "EdDSA").member("use", "sig").end_object();
  auto response = json_response(200, concat(R"({"keys":[)", jwk.take(), "]}"));
  response.headers.emplace_back("cache-control", "max-age=3600");
  return response;
}

}  // namespace portico::api
