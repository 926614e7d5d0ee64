#include "worker/app/create_tenant.hpp"

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/user.hpp"
#include "worker/identity/user_key.hpp"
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
      field<&NewTenant::owner_password>("ownerPassword", "Generated if not given.",
                                        {.min = shortest_password, .max = longest_password}),
      field<&NewTenant::demo>("demo", "Add an endpoint and key for each door, or those and sample data.")};
};

// Every door open, with a key that may use all of its tools.
Result<> add_demo_endpoints(Context& context, Id owner, JsonWriter& out) {
  Store& store = context.store;
  const auto write = [&out](std::string_view name, const auto& issued) {
    out.key(name).begin_object().member("url", issued.url).member("key", issued.key).end_object();
  };
  const auto integration = TRY(Table<Integration>(store).add({.name = "Banking",
                                                              .slug = "banking",
                                                              .all_tools = true,
                                                              .all_accounts = true,
                                                              .oauth = true,
                                                              .registration = true}));
  write("banking", TRY(issue_integration_key(context, integration, {.name = "Demo"})));

  save_single(store, DoorSettings{.agent_active = true, .config_lock_open = true});
  for (const auto door : {KeyDoor::booking, KeyDoor::config, KeyDoor::operations}) {
    write(name_of(door), TRY(issue_user_key(context, {.name = "Demo", .user_id = owner, .door = door})));
  }
  out.key("visitor").begin_object().member("url", concat(context.deployment.base_url, visitor_path)).end_object();

  const Id organization =
      TRY(Table<Organization>(store).add({.name = "Studio Nordlicht GmbH", .slug = "nordlicht"})).id;
  TRY(Table<Membership>(store).add({.user_id = owner, .organization_id = organization, .role = Role::admin}));
  auto projects =
      TRY(issue_user_key(context, {.name = "Demo",
                                   .user_id = owner,
                                   .door = KeyDoor::projects,
                                   .scopes = {ProjectScope::read, ProjectScope::write, ProjectScope::remove},
                                   .organization_id = organization}));
  write("projects", projects);
  projects.url += lean_suffix;
  write("lean", projects);
  return {};
}

}  // namespace

Result<RawJson> create_tenant(Context& context, JsonView arguments) {
  Store& store = context.store;
  const auto wanted = TRY(from_json<NewTenant>(arguments));
  if (find_single<Tenant>(store))
    return fail(Code::conflict, "the tenant ", context.deployment.tenant, " already exists");
  if (!wanted.owner_email && wanted.demo == Demo::none) return fail(Code::invalid, "ownerEmail: is required");
  const auto email = TRY(read_email(wanted.owner_email.value_or("owner@example.com"), "ownerEmail"));
  const auto password = wanted.owner_password.value_or(to_hex(random_bytes(store.host(), 16)));

  stamp_format(store, context.catalogue.migrations());
  const auto owner = TRY(
      Table<User>(store).add({.email = email, .owner = true, .password_hash = hash_password(store.host(), password)}));
  JsonWriter out;
  out.begin_object().key("owner").begin_object().member("email", email).member("password", password).end_object();
  out.member("adminKey", found_tenant(context));
  out.key("endpoints").begin_object();
  if (wanted.demo != Demo::none) TRY(add_demo_endpoints(context, owner.id, out));
  for (const Pack* each : context.catalogue.packs()) {
    if (each->set_up) TRY(each->set_up(context));
    if (each->set_up_demo && wanted.demo != Demo::none) TRY(each->set_up_demo(context));
    if (each->add_demo_data && wanted.demo == Demo::data) TRY(each->add_demo_data(context));
  }

  return out.end_object().end_object().take_json();
}

}  // namespace portico
