#include "shared/store/migration.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

// Plain digits, so that every build can read it whatever else has changed.
constexpr const char* version_key = "format/version";
constexpr const char* cursor_key = "format/cursor";

std::int64_t newest_version(std::span<const Migration> migrations) {
  return migrations.empty() ? 1 : std::ranges::max(migrations, {}, &Migration::version).version;
}

void run(Store& store, const Migration& migration) {
  while (auto cursor = migration.slice(store, store.get(cursor_key).value_or(""))) {
    store.put(cursor_key, std::move(*cursor));
    store.commit();
  }
  store.erase(cursor_key);
  store.put(version_key, concat(migration.version));
  store.commit();
}

}  // namespace

void stamp_format(Store& store, std::span<const Migration> migrations) {
  store.put(version_key, concat(newest_version(migrations)));
}

Result<> upgrade_format(Store& store, std::span<const Migration> migrations) {
  const auto text = store.get(version_key);
  if (!text) return {};
  const auto stored = parse_integer(*text);
  if (!stored) store.stop_at_damage(version_key);
  const auto newest = newest_version(migrations);
  if (*stored > newest) {
    return fail(Code::not_available, "the stored data has format ", *stored, " and this Portico reads up to ", newest,
                "; nothing was changed. Run a newer Portico");
  }
  for (auto version = *stored + 1; version <= newest; ++version) {
    const auto migration = std::ranges::find(migrations, version, &Migration::version);
    if (migration == migrations.end()) return fail(Code::internal, "no migration leads to format ", version);
    run(store, *migration);
  }
  return {};
}

}  // namespace portico
