#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <utility>

#include "shared/step.hpp"
#include "worker/access/caller.hpp"
#include "worker/services/context.hpp"
#include "worker/tools/door.hpp"

namespace portico::oauth {

struct Refusal {
  Refusal(std::string_view name, std::string why) : error(name), description(std::move(why)) {}
  // A fault of the server's. It must never be `invalid_grant`, which makes an app throw its tokens away.
  Refusal(Error fault) : error("server_error"), description(std::move(fault.message)) {}

  [[nodiscard]] int status() const;

  // An OAuth error code.
  std::string_view error;
  // Quotes nothing that the app sent, since it is logged.
  std::string description;
};

template <class T = void>
using Verdict = std::expected<T, Refusal>;

template <class... Parts>
[[nodiscard]] std::unexpected<Refusal> refuse(std::string_view error, const Parts&... description) {
  return std::unexpected(Refusal(error, concat(description...)));
}

// One request to the authorization server.
struct Exchange : Context {
  Exchange(const Context& context, const Step& current, NamedValues sent = {});
  void take_parameters(NamedValues sent);

  // Empty for a parameter that was not sent, which OAuth treats like one without a value.
  [[nodiscard]] std::string_view operator[](std::string_view name) const;
  [[nodiscard]] Verdict<std::string_view> required(std::string_view name) const;
  [[nodiscard]] Verdict<> check_not_repeated(std::string_view name) const;
  [[nodiscard]] Verdict<> check_none_repeated() const;

  // Rolls back, writes the security log, and adds the reference to the description.
  [[nodiscard]] Refusal logged(Refusal refusal) const;
  // Adds to the audit trail, within the transaction.
  void record(std::string_view action) const;

  const Step& step;
  NamedValues parameters;
  // For the logs, filled in as they become known.
  Door door = Door::console;
  Actor actor;
};

}  // namespace portico::oauth
