#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "worker/access/caller.hpp"
#include "worker/pages/page.hpp"

namespace portico::pages {

inline constexpr std::string_view sign_in_path = "/signin";
inline constexpr std::string_view console_page = "/console/";

struct SignedIn {
  Id user_id = 0;
  Actor actor;
};

// The user; or else the answer that gets one: the sign-in form under `introduction`, or what follows its POST.
// It also carries out `sign_out_button`.
[[nodiscard]] std::expected<SignedIn, HttpResponse> require_user(const Page& page, const Html& introduction);

[[nodiscard]] Html console_link(const Page& page);
[[nodiscard]] Html sign_out_button(const Page& page, const Phrase& label);
// `autocomplete` says whose address it is.
[[nodiscard]] Html email_field(const Page& page, std::string_view autocomplete);

[[nodiscard]] StepOutcome serve_sign_in(const Page& page);
[[nodiscard]] StepOutcome serve_password(const Page& page);
[[nodiscard]] StepOutcome serve_support(const Page& page);

}  // namespace portico::pages
