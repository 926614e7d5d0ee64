#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/store/record.hpp"

namespace portico {

// Everything, including what is added later; or just the listed items.
template <class T>
class Selection {
 public:
  // Nothing.
  Selection() = default;
  Selection(bool all, std::vector<T> items) : all_(all), items_(std::move(items)) {}
  [[nodiscard]] static Selection everything() { return {true, {}}; }

  [[nodiscard]] bool is_everything() const { return all_; }
  [[nodiscard]] bool contains(const auto& item) const { return all_ || std::ranges::contains(items_, item); }

  // Those of `items` that are in this selection.
  [[nodiscard]] Selection narrowed_to(std::vector<T> items) const {
    std::erase_if(items, [this](const T& item) { return !contains(item); });
    return {false, std::move(items)};
  }

 private:
  bool all_ = false;
  std::vector<T> items_;
};

enum class Role : std::uint8_t { viewer, member, manager, admin };
constexpr auto choices(Role) { return std::array{"viewer"sv, "member"sv, "manager"sv, "admin"sv}; }

// A caller's place in the organisation that the request is about.
struct Standing {
  Id organization_id = 0;
  Role role = Role::viewer;
  std::vector<std::string> modules_off;
};

// How the logs name a caller.
struct Actor {
  // A user's email address, `integration <slug>`, `admin key`, `operator` or `visitor`.
  std::string name;
  // The key's name, or the OAuth app's.
  std::string client;
  // The support account that acts as the user.
  std::string support;
  std::string address;
};

// Who is behind a request, once its credential has been checked. Whatever is not set grants nothing.
struct Caller {
  // Names the credential, as in `integration_key/7`. Limits count against it, and sealed state is bound to it.
  std::string credential;
  Actor actor;
  // 0 for a credential that stands for no user.
  Id user_id = 0;
  bool visitor = false;

  Selection<std::string> rights;
  Selection<std::string> scopes;
  // The scopes that the user could still consent to. Only an OAuth token has any.
  std::vector<std::string> obtainable_scopes;
  std::optional<Standing> standing;
  // Neither the credential nor the request names an organisation, so each call may.
  bool account_wide = false;
  // Applied where bank data is read, not in each tool.
  Selection<Id> bank_accounts;
};

}  // namespace portico
