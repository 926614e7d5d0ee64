#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/identity/issued_key.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

// One MCP server of a tenant, with its own choice of tools and bank accounts.
struct Integration : Record {
  using Base = Record;
  std::string name;
  std::string slug;
  bool active = true;
  std::optional<bool> all_tools;
  std::optional<std::vector<std::string>> tools;
  std::optional<bool> all_accounts;
  std::optional<std::vector<Id>> account_ids;
  bool structured_content = false;
  bool oauth = false;
  bool registration = false;
  std::optional<std::vector<std::string>> scopes;
  std::vector<std::string> redirect_domains;
  bool choose_accounts = false;
  std::string url;

  static constexpr std::string_view table = "integration";
  static constexpr Field fields[]{
      field<&Integration::name>("name", "What it is for.", {.required = true, .min = 1, .max = 120}),
      field<&Integration::slug>("slug", "Its part of the URL: lower-case letters, digits and hyphens.",
                                {.required = true, .min = 1, .max = 40}),
      field<&Integration::active>("active", "Switched off, it serves nobody.", {.filter = true}),
      field<&Integration::all_tools>("allTools", "Offer all banking tools, later ones too. Give this or tools."),
      field<&Integration::tools>("tools", "The names of the only tools to offer."),
      field<&Integration::all_accounts>("allAccounts", "Show all accounts, later ones too. Give this or accountIds."),
      field<&Integration::account_ids>("accountIds", "The only bank accounts to show."),
      field<&Integration::structured_content>("structuredContent", "Repeat each result as structuredContent."),
      field<&Integration::oauth>("oauth", "Users may connect clients by OAuth."),
      field<&Integration::registration>("registration", "Apps may register themselves."),
      field<&Integration::scopes>("scopes", "The only scopes that OAuth may grant. By default all."),
      field<&Integration::redirect_domains>(
          "redirectDomains", "If any, the only redirect hosts, such as claude.ai, localhost or cursor:.", {.max = 50}),
      field<&Integration::choose_accounts>("chooseAccounts", "Users choose among its bank accounts when they consent."),
      computed<&Integration::url>("url")};
  static constexpr Index indexes[]{{.fields = {"slug"}, .unique = true}};

  [[nodiscard]] std::string path() const { return concat("/i/", slug, "/mcp"); }

  [[nodiscard]] Result<> check(Call& call);
  [[nodiscard]] Result<> on_delete(Call& call) const;
  void present(const Context& context) { url = context.deployment.base_url + path(); }
};

// An `mcp-` key. Only its hash is stored.
struct IntegrationKey : Record {
  using Base = Record;
  static constexpr std::string_view prefix = "mcp-";

  Id integration_id = 0;
  std::string name;
  bool active = true;
  // The key's last characters, to tell keys apart.
  std::string hint;
  std::string hash;

  static constexpr std::string_view table = "integration_key";
  static constexpr Field fields[]{
      field<&IntegrationKey::integration_id>("integrationId", "The integration that it opens.",
                                             {.access = Access::computed, .filter = true}),
      field<&IntegrationKey::name>("name", "Who or what holds it.", {.max = 120}),
      field<&IntegrationKey::active>("active", "Switched off, it opens nothing."),
      computed<&IntegrationKey::hint>("hint"), secret<&IntegrationKey::hash>("hash")};
  static constexpr Index indexes[]{{.fields = {"hash"}, .unique = true}, {.fields = {"integrationId"}}};
};

[[nodiscard]] Result<IssuedKey<IntegrationKey>> issue_integration_key(const Context& context,
                                                                      const Integration& integration,
                                                                      IntegrationKey record);

[[nodiscard]] std::span<const Tool> integration_tools();

}  // namespace portico
