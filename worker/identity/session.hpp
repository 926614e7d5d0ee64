#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/http.hpp"
#include "shared/store/record.hpp"
#include "worker/services/context.hpp"

// Being signed in, in a browser. Each function here that changes something commits, also when it fails, and logs its
// refusal. Those that return a text return the value of a Set-Cookie header.
namespace portico {

struct Session : Record {
  using Base = Record;
  std::string hash;
  // 0 for a support account that has not switched to a user yet.
  Id user_id = 0;
  // The support account's address, if it is one.
  std::string support;
  Instant expires_at;

  static constexpr std::string_view table = "session";
  static constexpr Field fields[]{secret<&Session::hash>("hash"), computed<&Session::user_id>("userId"),
                                  computed<&Session::support>("support"), computed<&Session::expires_at>("expiresAt")};
  static constexpr Index indexes[]{
      {.fields = {"hash"}, .unique = true}, {.fields = {"userId"}}, {.fields = {"expiresAt"}}};
};

// Empty without a live session, or if its user is switched off.
[[nodiscard]] std::optional<Session> current_session(const Context& context, const HttpRequest& request);

// Whatever acts on a cookie must pass this: the Origin header is exactly the tenant's base URL.
[[nodiscard]] Result<> check_same_origin(Context& context, const HttpRequest& request);

// Fails with `unauthenticated`, alike for an unknown address and a wrong password; or with `too_often`.
[[nodiscard]] Result<std::string> sign_in(Context& context, const HttpRequest& request, std::string_view email,
                                          std::string_view password);
[[nodiscard]] std::string sign_out(Context& context, const HttpRequest& request);

// Starts a support account's session, which can do nothing but switch to a user.
[[nodiscard]] Result<std::string> enter_with_ticket(Context& context, const HttpRequest& request,
                                                    std::string_view ticket);
[[nodiscard]] Result<> switch_user(Context& context, const HttpRequest& request, std::string_view email);

// Sets a password by the token of an invitation or reset link, ends the user's other sessions, and signs them in.
// Fails with `unauthenticated` for a bad token, and `invalid` for a bad password, which does not use the link up.
[[nodiscard]] Result<std::string> set_password(Context& context, const HttpRequest& request, std::string_view token,
                                               std::string_view password);

inline constexpr std::chrono::minutes sign_in_window(15);
inline constexpr std::int64_t shortest_password = 12;
inline constexpr std::int64_t longest_password = 256;

}  // namespace portico
