#include "worker/app/gate.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/app/create_tenant.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/user.hpp"
#include "worker/services/body.hpp"

namespace portico {
namespace {

struct WithEmail {
  std::string email;
  static constexpr Field fields[]{field<&WithEmail::email>("email", "", {.required = true, .min = 1, .max = 254})};
};

struct SignIn : WithEmail {
  using Base = WithEmail;
  std::string password;
  static constexpr Field fields[]{field<&SignIn::password>("password", "", {.required = true})};
};

struct WithToken {
  std::string token;
  static constexpr Field fields[]{field<&WithToken::token>("token", "", {.required = true})};
};

struct NewPassword : WithToken {
  using Base = WithToken;
  std::string password;
  static constexpr Field fields[]{field<&NewPassword::password>("password", "", {.required = true})};
};

HttpResponse with_cookie(std::string cookie) {
  auto response = json_response(200, "{}");
  response.headers.emplace_back("set-cookie", std::move(cookie));
  return response;
}

// The operator's actions change the tenant from outside, and its own trail shows that.
Result<HttpResponse> as_operator(Context& context, const HttpRequest& request, std::string_view action,
                                 RawJson result) {
  context.audit.record_change(
      {LogRow::of(Door::console, {.name = "operator", .address = request.client_address}, action)});
  context.store.commit();
  return json_response(200, std::move(result.text));
}

Result<> check_tenant_exists(const Context& context) {
  if (find_single<Tenant>(context.store)) return {};
  return fail(Code::not_found, "there is no tenant ", context.deployment.tenant);
}

// Unlike any other action, asking this without a session is no refusal, so opening the console leaves no log row.
Result<HttpResponse> get_session(Context& context, const HttpRequest& request, JsonView) {
  const auto session = current_session(context, request).value_or(Session{});
  JsonWriter out;
  out.begin_object().member("tenantExists", check_tenant_exists(context).has_value());
  out.member("baseUrl", context.deployment.base_url).member("signedIn", session.user_id != 0);
  return json_response(200, out.optional_member("support", session.support).end_object().take());
}

enum class Guard : std::uint8_t {
  none,
  operator_token,
  // A browser must be on the tenant's own page, or another site could sign it in to an account of its choice.
  no_foreign_origin,
  own_origin,
};

struct GateAction {
  std::string_view name;
  Guard guard;
  Result<HttpResponse> (*run)(Context& context, const HttpRequest& request, JsonView arguments);
};

constexpr GateAction actions[]{
    {"get_session", Guard::none, &get_session},
    {"create_tenant", Guard::operator_token,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       return as_operator(context, request, "create_tenant", TRY(create_tenant(context, arguments)));
     }},
    {"replace_admin_key", Guard::operator_token,
     [](Context& context, const HttpRequest& request, JsonView) -> Result<HttpResponse> {
       TRY(check_tenant_exists(context));
       JsonWriter out;
       out.begin_object().member("adminKey", replace_admin_key(context.store)).end_object();
       return as_operator(context, request, "replace_admin_key", out.take_json());
     }},
    {"create_support_ticket", Guard::operator_token,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       TRY(check_tenant_exists(context));
       const auto email = TRY(read_email(TRY(from_json<WithEmail>(arguments)).email, "email"));
       return as_operator(context, request, "create_support_ticket",
                          to_json(TRY(issue_support_ticket(context, email))));
     }},
    {"sign_in", Guard::no_foreign_origin,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       const auto given = TRY(from_json<SignIn>(arguments));
       return sign_in(context, request, given.email, given.password).transform(with_cookie);
     }},
    {"set_password", Guard::no_foreign_origin,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       const auto given = TRY(from_json<NewPassword>(arguments));
       return set_password(context, request, given.token, given.password).transform(with_cookie);
     }},
    {"enter_with_ticket", Guard::no_foreign_origin,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       return enter_with_ticket(context, request, TRY(from_json<WithToken>(arguments)).token).transform(with_cookie);
     }},
    {"switch_user", Guard::own_origin,
     [](Context& context, const HttpRequest& request, JsonView arguments) -> Result<HttpResponse> {
       TRY(switch_user(context, request, TRY(from_json<WithEmail>(arguments)).email));
       return json_response(200, "{}");
     }},
    {"sign_out", Guard::own_origin,
     [](Context& context, const HttpRequest& request, JsonView) -> Result<HttpResponse> {
       return with_cookie(sign_out(context, request));
     }},
};

Result<StepOutcome> serve(Context& context, const GateAction& action, const Step& step) {
  const HttpRequest& request = step.request;
  if (action.guard == Guard::operator_token) {
    TRY(authenticate_operator(context, Knock::of(request)));
  } else if (action.guard == Guard::own_origin ||
             (action.guard == Guard::no_foreign_origin && request.header("origin"))) {
    TRY(check_same_origin(context, request));
  }
  if (auto missing = TRY(await_body(step, most_stranger_bytes))) return *std::move(missing);
  return action.run(context, request, TRY(arguments_in_body(request.body)));
}

}  // namespace

std::optional<Result<StepOutcome>> serve_gate(Context& context, std::string_view action, const Step& step) {
  const auto* found = std::ranges::find(actions, action, &GateAction::name);
  if (found == std::end(actions)) return std::nullopt;
  return serve(context, *found, step);
}

}  // namespace portico
