#include "worker/app/create_tenant.hpp"

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

enum class Demo : std::uint8_t { none, keys, data };
constexpr auto choices(Demo) { return std::array{"none"sv, "keys"sv, "data"sv}; }

struct NewTenant {
  std::optional<std::string> owner_email;
  std::optional<std::string> owner_password;
  Demo demo = Demo::none;

  static constexpr Field fields[]{
      field<&NewTenant::owner_email>("ownerEmail", "Required, except for a demo.", {.min = 3, .max = 254}),
      field<&NewTenant::owner_password>("ownerPassword", "Generated if not given.", {.min = 12, .max = 256}),
      field<&NewTenant::demo>("demo", "Add an endpoint and key for each door, or those and sample data.")};
};

Result<> add_demo_endpoints(Context& context, JsonWriter& out) {
  const auto integration =
      TRY(Table<Integration>(context.store)
              .add({.name = "Banking", .slug = "banking", .all_tools = true, .all_accounts = true}));
  const auto issued = TRY(issue_key(context, integration, {.name = "Demo"}));
  out.key("banking").begin_object().member("url", issued.url).member("key", issued.key).end_object();
  return {};
}

}  // namespace

Result<RawJson> create_tenant(Context& context, JsonView arguments) {
  Store& store = context.store;
  const auto wanted = TRY(from_json<NewTenant>(arguments));
  if (find_single<Tenant>(store))
    return fail(Code::conflict, "the tenant ", context.deployment.tenant, " already exists");
  if (!wanted.owner_email && wanted.demo == Demo::none) return fail(Code::invalid, "ownerEmail: is required");
  const auto email = lower_case(wanted.owner_email.value_or("owner@example.com"));
  const auto password = wanted.owner_password.value_or(to_hex(random_bytes(store.host(), 16)));

  stamp_format(store, context.catalogue.migrations());
  JsonWriter out;
  out.begin_object().key("owner").begin_object().member("email", email).member("password", password).end_object();
  out.member("adminKey", TRY(found_tenant(context, email, password)));
  out.key("endpoints").begin_object();
  if (wanted.demo != Demo::none) TRY(add_demo_endpoints(context, out));
  for (const Pack* each : context.catalogue.packs()) {
    if (each->set_up) TRY(each->set_up(context));
    if (each->add_demo_data && wanted.demo == Demo::data) TRY(each->add_demo_data(context));
  }
  store.commit();
  return out.end_object().end_object().take_json();
}

}  // namespace portico
