#include "worker/identity/integration.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/user.hpp"
#include "worker/tools/catalogue.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

// A list of items never stands beside "all", where it would look like a limit and be none. Whichever of the two a
// call changes wins; what is never said stays closed.
template <class Items>
Result<> settle_selection(std::optional<bool>& all, std::optional<Items>& items, bool was_all,
                          std::string_view all_name, std::string_view items_name,
                          const std::optional<Items>& items_before) {
  if (all != true || (was_all && items)) {
    all = false;
    items = items.value_or(Items{});
  } else if (!items || items->empty() || items == items_before) {
    items.reset();
  } else {
    return fail(Code::invalid, items_name, ": give this or ", all_name, ", not both");
  }
  return {};
}

struct CreateIntegrationKey {
  Id integration_id = 0;
  std::string name;

  static constexpr About about{.name = "create_integration_key",
                               .summary = "Make an mcp- key for an integration. The key is shown this once.",
                               .scope = "integrations:write",
                               .effect = Effect::create};
  static constexpr Field fields[]{
      field<&CreateIntegrationKey::integration_id>("integrationId", "The integration to open.", {.required = true}),
      field<&CreateIntegrationKey::name>("name", "Who or what holds the key.", {.max = 120})};

  Result<IssuedKey<IntegrationKey>> run(Call& call) const {
    TRY(check_is_not_support(call));
    return issue_integration_key(call, TRY(load_record<Integration>(call, integration_id, "integrationId")),
                                 {.name = name});
  }
};

struct RegenerateIntegrationKey : RecordId {
  using Base = RecordId;

  static constexpr About about{.name = "regenerate_integration_key",
                               .summary = "Replace a key. The old one stops working; the new one is shown this once.",
                               .scope = "integrations:write",
                               .effect = Effect::update};

  Result<IssuedKey<IntegrationKey>> run(Call& call) const {
    TRY(check_is_not_support(call));
    const auto key = TRY(load_record<IntegrationKey>(call, id));
    return issue_integration_key(call, TRY(load_record<Integration>(call, key.integration_id)), key);
  }
};

constexpr Tool tools[]{
    list_tool<Integration>("list_integrations", "integrations:read", "List the integrations, with their URLs."),
    get_tool<Integration>("get_integration", "integrations:read", "Read one integration."),
    create_tool<Integration>("create_integration", "integrations:write",
                             "Add an MCP server. It offers no tool and shows no account until they are chosen."),
    update_tool<Integration>("update_integration", "integrations:write",
                             "Change an integration. The change applies to the next request of every client."),
    delete_tool<Integration>("delete_integration", "integrations:write", "Delete an integration and its keys."),
    list_tool<IntegrationKey>("list_integration_keys", "integrations:read", "List keys, without their secrets."),
    tool<CreateIntegrationKey>(),
    update_tool<IntegrationKey>("update_integration_key", "integrations:write",
                                "Rename a key, or switch it on or off."),
    tool<RegenerateIntegrationKey>(),
    delete_tool<IntegrationKey>("delete_integration_key", "integrations:write", "Delete a key."),
};

}  // namespace

Result<> Integration::check(Call& call) {
  TRY(check_slug(slug));
  TRY(check_redirect_domains(redirect_domains));
  if (scopes && !std::ranges::contains(*scopes, mcp_scope)) scopes->emplace(scopes->begin(), mcp_scope);
  const auto known_scopes = integration_scopes(call.catalogue);
  for (const auto& scope : scopes.value_or(known_scopes)) {
    if (!std::ranges::contains(known_scopes, scope))
      return fail(Code::invalid, "scopes: must be among ", join(known_scopes, ", "));
  }
  const auto before = Table<Integration>(call.store).get(id).value_or(Integration{});
  TRY(settle_selection(all_tools, tools, before.all_tools == true, "allTools", "tools", before.tools));
  TRY(settle_selection(all_accounts, account_ids, before.all_accounts == true, "allAccounts", "accountIds",
                       before.account_ids));

  for (const auto& tool_name : tools.value_or(std::vector<std::string>())) {
    const Offer* offer = call.catalogue.find(tool_name);
    if (offer == nullptr || offer->door != Door::integration) {
      return fail(Code::invalid, "tools: ", quote(tool_name), " is not a tool that an integration can offer");
    }
  }
  const auto accounts = call.catalogue.bank_accounts(call.store);
  const auto chosen_before = before.account_ids.value_or(std::vector<Id>());
  for (const Id account : account_ids.value_or(std::vector<Id>())) {
    // One that was chosen before may be gone by now. It grants nothing, and must not block other changes.
    if (!std::ranges::contains(accounts, account, &Grantable::id) && !std::ranges::contains(chosen_before, account)) {
      return no_such_record("accountIds", "bank_account", account);
    }
  }
  return {};
}

Result<> Integration::on_delete(Call& call) const {
  Table<IntegrationKey>(call.store).erase_where("integrationId", id);
  return {};
}

Result<IssuedKey<IntegrationKey>> issue_integration_key(const Context& context, const Integration& integration,
                                                        IntegrationKey record) {
  record.integration_id = integration.id;
  return issue_key(context, std::move(record), IntegrationKey::prefix, integration.path());
}

std::span<const Tool> integration_tools() { return tools; }

}  // namespace portico
