#include "worker/backup/replace.hpp"

#include "shared/bytes.hpp"
#include "shared/store/block.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/audit/records.hpp"
#include "worker/backup/rows.hpp"
#include "worker/backup/standing.hpp"
#include "worker/identity/tenant.hpp"

namespace portico::backup {
namespace {

constexpr std::size_t most_erased_rows = 20'000;
constexpr std::size_t most_erased_bytes = std::size_t{32} * 1024 * 1024;

// Whether the tenant's own row stands, whatever the file says. The tenant's row holds the admin key.
bool stays(std::string_view key, Doors doors) {
  return key == Tenant::key || (doors == Doors::stay && outlasts_restore(key));
}

void clear_some(Store& store, Transfer& transfer) {
  RowReader reader(store.host(), "", transfer.cursor);
  for (std::size_t rows = 0, bytes = 0; reader.peek() && rows < most_erased_rows && bytes < most_erased_bytes; ++rows) {
    const auto& [key, value] = *reader.peek();
    // A grant that stays must not come to name a new record that gets an old id.
    if (!stays(key, transfer.doors) && (!is_counter(key) || transfer.doors != Doors::stay)) store.erase(key);
    if (key == bank_feed_key) store.put(transfer.scratch() + key, value);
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
    const bool may_be_revoked = key == bank_feed_key && transfer.doors == Doors::stay;
    store.put(std::string(key), may_be_revoked ? without_revoked_key(value, store.get(concat(transfer.scratch(), key)))
                                               : std::string(value));
  }
  erase_block(store, staged);
}

void finish(Store& store, const Transfer& transfer) {
  auto tenant = *load_single<Tenant>(store);
  tenant.wrapped_secret = transfer.wrapped_secret;
  save_single(store, tenant);
  // The logs are now the file's, and would not tell of the restore.
  if (transfer.doors != Doors::stay) {
    std::ignore =
        Table<AuditEntry>(store).add({LogRow::of(Door::console, {.name = transfer.restored_by}, "finish_restore")});
  }
  store.erase(std::string(Transfer::key));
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
    finish(store, transfer);
  } else {
    save_single(store, transfer);
  }
  store.commit();
  store.drop_cache();
  return is_done;
}

}  // namespace portico::backup
