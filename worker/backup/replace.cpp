#include "worker/backup/replace.hpp"

#include <algorithm>

#include "shared/bytes.hpp"
#include "shared/store/block.hpp"
#include "shared/store/single.hpp"
#include "shared/text/ascii.hpp"
#include "worker/backup/rows.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/oauth/records.hpp"

namespace portico::backup {
namespace {

constexpr std::string_view credential_tables[]{
    "session",        "pass",        "user_key", "integration_key", "oauth_connection", "oauth_access_token",
    "oauth_rotation", "oauth_device"};
constexpr std::string_view other_door_tables[]{"user",      "group", "organization", "membership",    "integration",
                                               "oauth_app", "tally", "audit_entry",  "security_event"};

constexpr std::size_t most_erased_rows = 20'000;
constexpr std::size_t most_erased_bytes = std::size_t{32} * 1024 * 1024;

std::string_view table_of(std::string_view key) {
  if (!key.starts_with("row/") && !key.starts_with("index/")) return "";
  key.remove_prefix(key.find('/') + 1);
  return key.substr(0, key.find('/'));
}

bool is_credential(std::string_view key) { return std::ranges::contains(credential_tables, table_of(key)); }

bool is_counter(std::string_view key) { return key.starts_with("count/"); }

// Whether the tenant's own row stands, whatever the file says. The tenant's row holds the admin key.
bool stays(std::string_view key, Doors doors) {
  if (key == Tenant::key) return true;
  return doors == Doors::stay && (is_credential(key) || std::ranges::contains(other_door_tables, table_of(key)) ||
                                  key == DoorSettings::key || key == oauth::Settings::key);
}

void clear_some(Store& store, Transfer& transfer) {
  RowReader reader(store.host(), "", transfer.cursor);
  for (std::size_t rows = 0, bytes = 0; reader.peek() && rows < most_erased_rows && bytes < most_erased_bytes; ++rows) {
    const auto& [key, value] = *reader.peek();
    // A grant that stays must not come to name a new record that gets an old id.
    if (!stays(key, transfer.doors) && !(is_counter(key) && transfer.doors == Doors::stay)) store.erase(key);
    bytes += value.size();
    reader.pop();
  }
  transfer.cursor = reader.peek() ? reader.peek()->key : end_of_keys;
}

void put_part(Store& store, Transfer& transfer) {
  const auto staged = staged_key(transfer, transfer.next_part++);
  const auto first_row = store.get(staged);
  if (!first_row) store.stop_at_damage(staged);
  const auto rows = complete_block(store, staged, *first_row);
  for (ByteReader in(rows); !in.at_end();) {
    const auto key = in.text();
    const auto value = in.text();
    if (stays(key, transfer.doors) || (transfer.doors == Doors::come_without_credentials && is_credential(key)))
      continue;
    if (is_counter(key) && parse_integer(store.get(key).value_or("0")) > parse_integer(value)) continue;
    store.put(std::string(key), std::string(value));
  }
  erase_block(store, staged);
}

}  // namespace

std::string staged_key(const Transfer& transfer, std::int64_t part) { return transfer.scratch() + key_part(part); }

bool replace_some(Store& store, Transfer transfer) {
  if (transfer.cursor != end_of_keys) {
    clear_some(store, transfer);
  } else {
    put_part(store, transfer);
  }
  const bool is_done = transfer.next_part > transfer.parts;
  if (is_done) {
    auto tenant = *load_single<Tenant>(store);
    tenant.wrapped_secret = transfer.wrapped_secret;
    save_single(store, tenant);
    store.erase(std::string(Transfer::key));
  } else {
    save_single(store, transfer);
  }
  store.commit();
  store.drop_cache();
  return is_done;
}

}  // namespace portico::backup
