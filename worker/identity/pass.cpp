#include "worker/identity/pass.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/user.hpp"

namespace portico {
namespace {

Result<IssuedPass> issue(Context& context, Pass pass, Duration lifetime, std::string_view page) {
  auto token = random_secret(context.store.host());
  pass.hash = hash_secret(token);
  pass.expires_at = context.store.now() + lifetime;
  TRY(Table<Pass>(context.store).save(pass));
  auto link = concat(context.deployment.base_url, page, "?token=", token);
  return IssuedPass{std::move(token), std::move(link), pass.expires_at};
}

}  // namespace

Result<IssuedPass> issue_password_link(Context& context, Id maker_id, Id user_id, Duration lifetime) {
  withdraw_password_links(context.store, user_id);
  return issue(context, {.user_id = user_id, .maker_id = maker_id}, lifetime, password_page);
}

Result<IssuedPass> issue_support_ticket(Context& context, std::string_view support) {
  return issue(context, {.support = std::string(support)}, std::chrono::minutes(5), support_page);
}

void withdraw_password_links(Store& store, Id user_id) { Table<Pass>(store).erase_where("userId", user_id); }

std::optional<Pass> find_pass(Store& store, std::string_view token) {
  const auto pass = Table<Pass>(store).find("hash", hash_secret(token));
  if (!pass || pass->expires_at <= store.now() || !still_vouches_for(store, pass->maker_id, pass->user_id))
    return std::nullopt;
  return *pass;
}

}  // namespace portico
