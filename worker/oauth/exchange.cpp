#include "worker/oauth/exchange.hpp"

#include <algorithm>

#include "worker/audit/log.hpp"

namespace portico::oauth {

int Refusal::status() const {
  if (error == "invalid_client") return 401;
  if (error == "temporarily_unavailable") return 429;
  return error == "server_error" ? 503 : 400;
}

Exchange::Exchange(const Context& context, const Step& current, NamedValues sent)
    : Context(context), step(current), actor{.address = current.request.client_address} {
  take_parameters(std::move(sent));
}

void Exchange::take_parameters(NamedValues sent) {
  parameters = std::move(sent);
  std::erase_if(parameters, [](const auto& parameter) { return parameter.second.empty(); });
}

std::string_view Exchange::operator[](std::string_view name) const { return find_value(parameters, name).value_or(""); }

Verdict<std::string_view> Exchange::required(std::string_view name) const {
  if ((*this)[name].empty()) return refuse("invalid_request", name, " is missing");
  return (*this)[name];
}

Verdict<> Exchange::check_not_repeated(std::string_view name) const {
  const auto differs = [&, first = (*this)[name]](const auto& other) {
    return other.first == name && other.second != first;
  };
  if (std::ranges::any_of(parameters, differs)) return refuse("invalid_request", name, " was sent with two values");
  return {};
}

Verdict<> Exchange::check_none_repeated() const {
  // `resource` may repeat (RFC 8707), and parameters that mean nothing here are ignored.
  for (const auto* name :
       {"client_id", "client_secret", "code", "code_challenge", "code_challenge_method", "code_verifier", "device_code",
        "grant_type", "redirect_uri", "refresh_token", "response_type", "scope", "state", "token"}) {
    TRY(check_not_repeated(name));
  }
  return {};
}

Refusal Exchange::logged(Refusal refusal) const {
  // Rows are counted by app, and a stranger can make up any number of those.
  const Actor refused = actor.name.empty() ? Actor{.address = actor.address} : actor;
  refusal.description = audit.refuse({.door = door,
                                      .reason = refusal.error,
                                      .message = std::move(refusal.description),
                                      .actor = refused,
                                      .counted = true});
  // RFC 6749 allows only these characters in an error_description.
  std::erase_if(refusal.description, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; });
  return refusal;
}

void Exchange::record(std::string_view action) const { audit.record_change({LogRow::of(door, actor, action)}); }

}  // namespace portico::oauth
