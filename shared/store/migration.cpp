#include "shared/store/migration.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

// Plain digits, so that every build can read it whatever else has changed.
constexpr const char* version_key = "format/version";
constexpr const char* cursor_key = "format/cursor";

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

std::int64_t newest_format(std::span<const Migration> migrations) {
  return migrations.empty() ? 1 : std::ranges::max(migrations, {}, &Migration::version).version;
}

Result<> check_format(std::int64_t format, std::span<const Migration> migrations) {
  if (format <= newest_format(migrations)) return {};
  return fail(Code::not_available, "the stored data has format ", format, " and this Portico reads up to ",
              newest_format(migrations), "; nothing was changed. Run a newer Portico");
}

void stamp_format(Store& store, std::span<const Migration> migrations) {
  store.put(version_key, concat(newest_format(migrations)));
}

Result<> upgrade_format(Store& store, std::span<const Migration> migrations) {
  const auto text = store.get(version_key);
  if (!text) return {};
  const auto stored = parse_integer(*text);
  if (!stored) store.stop_at_damage(version_key);
  TRY(check_format(*stored, migrations));
  for (auto version = *stored + 1; version <= newest_format(migrations); ++version) {
    const auto migration = std::ranges::find(migrations, version, &Migration::version);
    if (migration == migrations.end()) return fail(Code::internal, "no migration leads to format ", version);
    run(store, *migration);
  }
  return {};
}

}  // namespace portico
