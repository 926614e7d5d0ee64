#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/store/record.hpp"
#include "worker/services/context.hpp"

namespace portico {

// The pages that take these tokens, in the query parameter `token`.
inline constexpr std::string_view password_page = "/password";
inline constexpr std::string_view support_page = "/support";

// A token that works once: a user's link to set a password, or a support account's ticket.
struct Pass : Record {
  using Base = Record;
  std::string hash;
  // Exactly one of these two is set.
  Id user_id = 0;
  std::string support;
  Instant expires_at;
  // The user who made the link; 0 for the admin key.
  Id maker_id = 0;

  static constexpr std::string_view table = "pass";
  static constexpr Field fields[]{secret<&Pass::hash>("hash"), computed<&Pass::user_id>("userId"),
                                  computed<&Pass::support>("support"), computed<&Pass::expires_at>("expiresAt"),
                                  computed<&Pass::maker_id>("makerId")};
  static constexpr Index indexes[]{
      {.fields = {"hash"}, .unique = true}, {.fields = {"userId"}}, {.fields = {"expiresAt"}}};
};

// The only time that the token is shown.
struct IssuedPass {
  std::string token;
  std::string link;
  Instant expires_at;

  static constexpr Field fields[]{computed<&IssuedPass::token>("token"), computed<&IssuedPass::link>("link"),
                                  computed<&IssuedPass::expires_at>("expiresAt")};
};

// Replaces any link that the user had.
[[nodiscard]] Result<IssuedPass> issue_password_link(Context& context, Id maker_id, Id user_id, Duration lifetime);
// Good for five minutes.
[[nodiscard]] Result<IssuedPass> issue_support_ticket(Context& context, std::string_view support);

void withdraw_password_links(Store& store, Id user_id);

// Looks without using it up. Empty once it is used or has expired, or if its maker could not make it now.
[[nodiscard]] std::optional<Pass> find_pass(Store& store, std::string_view token);

}  // namespace portico
