#include "worker/identity/session.hpp"

#include <array>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/identity/user.hpp"

namespace portico {
namespace {

using namespace std::chrono_literals;

// Tenants are siblings on one site, and the prefix keeps one from setting another's cookie.
constexpr std::string_view cookie_start = "__Host-portico=";

// Lax, so that a user who comes from a client's page is still signed in at the consent page.
std::string cookie(std::string_view token, std::chrono::seconds lifetime) {
  return concat(cookie_start, token, "; Path=/; Max-Age=", lifetime.count(), "; Secure; HttpOnly; SameSite=Lax");
}

std::shared_ptr<const Session> stored_session(Store& store, const HttpRequest& request) {
  for (auto pair : split(request.header("cookie").value_or(""), ';')) {
    pair = trim(pair);
    if (pair.starts_with(cookie_start))
      return Table<Session>(store).find("hash", hash_secret(pair.substr(cookie_start.size())));
  }
  return nullptr;
}

std::unexpected<Error> refuse(Context& context, const HttpRequest& request, Code code, std::string_view reason,
                              std::string message) {
  return fail(code,
              context.audit.refuse({Door::console, reason, std::move(message), {.address = request.client_address}}));
}

std::unexpected<Error> refuse_for(Context& context, const HttpRequest& request, std::chrono::seconds wait,
                                  std::string message) {
  return fail_for(wait, refuse(context, request, Code::too_often, "sign_in_rate", std::move(message)).error().message);
}

void record(Context& context, const HttpRequest& request, const Session& session, std::string_view action) {
  const auto user = Table<User>(context.store).cached(session.user_id);
  const Actor actor{
      .name = user ? user->email : session.support, .support = session.support, .address = request.client_address};
  context.audit.record_change({LogRow::of(Door::console, actor, action)});
}

// Replaces any session that the browser had.
Result<std::string> begin_session(Context& context, const HttpRequest& request, Session session,
                                  std::string_view action) {
  Store& store = context.store;
  const std::chrono::seconds lifetime = session.support.empty() ? 12h : 1h;
  const auto token = random_secret(store.host());
  session.hash = hash_secret(token);
  session.expires_at = store.now() + lifetime;
  if (const auto earlier = stored_session(store, request)) Table<Session>(store).erase(earlier->id);
  TRY(Table<Session>(store).save(session));
  record(context, request, session, action);
  store.commit();
  return cookie(token, lifetime);
}

// They count failures, for addresses that have no account too. The first is strict and binds only one network, so
// that a stranger cannot lock a user out with a few guesses.
std::array<Throttle, 3> sign_in_throttles(std::string_view email, std::string_view address) {
  const auto network = network_of(address);
  return {Throttle{concat("sign-in ", network, ' ', email), 5, sign_in_window},
          Throttle{concat("sign-in as ", email), 50, sign_in_window},
          Throttle{concat("sign-in from ", network), address.empty() ? 300 : 30, sign_in_window}};
}

// Takes as long without an account as with one.
bool is_right_password(Host& host, const User* user, std::string_view password) {
  if (user && !user->password_hash.empty()) return verify_password(user->password_hash, password) && user->active;
  std::ignore = hash_password(host, password);
  return false;
}

}  // namespace

std::optional<Session> current_session(const Context& context, const HttpRequest& request) {
  const auto session = stored_session(context.store, request);
  if (!session || session->expires_at <= context.store.now()) return std::nullopt;
  const auto user = Table<User>(context.store).cached(session->user_id);
  return session->user_id == 0 || (user && user->active) ? std::optional(*session) : std::nullopt;
}

Result<> check_same_origin(Context& context, const HttpRequest& request) {
  if (request.header("origin") == context.deployment.base_url) return {};
  return refuse(context, request, Code::forbidden, "origin",
                "this must come from a page of " + context.deployment.base_url);
}

Result<std::string> sign_in(Context& context, const HttpRequest& request, std::string_view email,
                            std::string_view password) {
  Store& store = context.store;
  constexpr const char* wrong = "the email address or the password is wrong";
  if (!find_single<Tenant>(store)) return fail(Code::unauthenticated, wrong);

  const auto address = lower_case(trim(email));
  const auto throttles = sign_in_throttles(address, request.client_address);
  const auto& [here, anywhere, from_network] = throttles;
  // Guesses from many networks must not lock a user out of the one that they have signed in from.
  const Throttle familiar{concat("signed in ", network_of(request.client_address), ' ', address), 1,
                          std::chrono::days(30)};
  if (here.is_spent(store) || from_network.is_spent(store) || (anywhere.is_spent(store) && !familiar.is_spent(store))) {
    return refuse_for(context, request, sign_in_window, "too many failed sign-ins; try again in 15 minutes");
  }
  // Hashing holds up all of the tenant's other requests.
  constexpr std::int64_t hashes_per_second = 2;
  if (!familiar.is_spent(store) && context.limiter.take("sign-in", hashes_per_second, store.now())) {
    return refuse_for(context, request, 1min, "too many sign-ins at once; try again in a minute");
  }
  const auto user = Table<User>(store).find("email", address);
  if (!is_right_password(store.host(), user.get(), password)) {
    for (const Throttle& throttle : throttles) throttle.count(store);
    store.commit();
    return refuse(context, request, Code::unauthenticated, "sign_in", wrong);
  }
  here.reset(store);
  if (!request.client_address.empty()) familiar.count(store);
  return begin_session(context, request, {.user_id = user->id}, "sign_in");
}

std::string sign_out(Context& context, const HttpRequest& request) {
  if (const auto session = stored_session(context.store, request)) {
    Table<Session>(context.store).erase(session->id);
    record(context, request, *session, "sign_out");
    context.store.commit();
  }
  return cookie("", 0s);
}

Result<std::string> enter_with_ticket(Context& context, const HttpRequest& request, std::string_view ticket) {
  const auto pass = find_pass(context.store, ticket);
  if (!pass || pass->support.empty()) {
    return refuse(context, request, Code::unauthenticated, "ticket",
                  "the ticket is used up or has expired; ask the operator for another");
  }
  Table<Pass>(context.store).erase(pass->id);
  return begin_session(context, request, {.support = pass->support}, "enter_with_ticket");
}

Result<> switch_user(Context& context, const HttpRequest& request, std::string_view email) {
  auto session = current_session(context, request);
  if (!session || session->support.empty()) {
    return refuse(context, request, Code::forbidden, "support", "only a support account can switch to a user");
  }
  const auto user = Table<User>(context.store).find("email", lower_case(trim(email)));
  if (!user || !user->active) return fail(Code::not_found, "email: there is no active user ", quote(email));
  session->user_id = user->id;
  TRY(Table<Session>(context.store).save(*session));
  record(context, request, *session, "switch_user");
  context.store.commit();
  return {};
}

Result<std::string> set_password(Context& context, const HttpRequest& request, std::string_view token,
                                 std::string_view password) {
  Store& store = context.store;
  const auto pass = find_pass(store, token);
  auto user = pass ? Table<User>(store).get(pass->user_id) : std::nullopt;
  if (!user || !user->active) {
    return refuse(context, request, Code::unauthenticated, "link",
                  "the link is used up or has expired; ask for a new one");
  }
  if (const auto length = count_code_points(password); length < shortest_password || length > longest_password) {
    return fail(Code::invalid, "password: must have ", shortest_password, " to ", longest_password, " characters");
  }
  user->password_hash = hash_password(store.host(), password);
  TRY(Table<User>(store).save(*user));
  withdraw_password_links(store, user->id);
  Table<Session>(store).erase_where("userId", user->id);
  sign_in_throttles(user->email, request.client_address).front().reset(store);
  return begin_session(context, request, {.user_id = user->id}, "set_password");
}

}  // namespace portico
