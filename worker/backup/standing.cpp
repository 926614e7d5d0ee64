#include "worker/backup/standing.hpp"

#include <algorithm>

#include "shared/schema/binary.hpp"
#include "shared/text/concat.hpp"

namespace portico::backup {
namespace {

constexpr std::string_view credential_tables[]{
    "session",        "pass",        "user_key", "integration_key", "oauth_connection", "oauth_access_token",
    "oauth_rotation", "oauth_device"};
constexpr std::string_view standing_tables[]{"user",        "group",     "organization",      "membership",
                                             "integration", "oauth_app", "google_connection", "api",
                                             "tally",       "api_write", "audit_entry",       "security_event"};
constexpr std::string_view standing_rows[]{"doors", "oauth", "mail", "model", "model_spending", "activity"};
constexpr std::string_view standing_prefixes[]{"api/", "google/"};

std::string_view table_of(std::string_view key) {
  if (!key.starts_with("row/") && !key.starts_with("index/")) return "";
  key.remove_prefix(key.find('/') + 1);
  return key.substr(0, key.find('/'));
}

// An invoice that has left the house keeps its number, even if the restore forgets it.
bool stands_in_workspace(std::string_view key) {
  return key.starts_with("workspace/") && (key.ends_with("/analytics") || key.contains("/invoice/series/"));
}

struct FeedKey {
  std::string sealed;

  static constexpr Field fields[]{secret<&FeedKey::sealed>("sealedKey")};
};

std::string key_in(std::string_view row) { return unpack<FeedKey>(row).value_or(FeedKey{}).sealed; }

}  // namespace

bool is_counter(std::string_view key) { return key.starts_with("count/"); }

bool is_credential(std::string_view key) { return std::ranges::contains(credential_tables, table_of(key)); }

bool outlasts_restore(std::string_view key) {
  return is_credential(key) || std::ranges::contains(standing_tables, table_of(key)) ||
         std::ranges::contains(standing_rows, key) || stands_in_workspace(key) ||
         std::ranges::any_of(standing_prefixes, [key](auto prefix) { return key.starts_with(prefix); });
}

std::string without_revoked_key(std::string_view row, const std::optional<std::string>& replaced) {
  // Of two fields of one name, the later counts.
  return concat(row, key_in(row) == key_in(replaced.value_or("")) ? "" : pack(FeedKey{}));
}

}  // namespace portico::backup
