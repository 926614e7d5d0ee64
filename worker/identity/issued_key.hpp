#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/services/context.hpp"

namespace portico {

// The only time that the key itself is shown.
template <class KeyRecord>
struct IssuedKey : KeyRecord {
  using Base = KeyRecord;
  std::string key;
  std::string url;

  static constexpr Field fields[]{computed<&IssuedKey::key>("key"), computed<&IssuedKey::url>("url")};
};

// Saves the record with the hash and last characters of a new secret, which replaces any that it had.
template <class KeyRecord>
[[nodiscard]] Result<IssuedKey<KeyRecord>> issue_key(const Context& context, KeyRecord record, std::string_view prefix,
                                                     std::string_view path) {
  constexpr std::size_t hint_length = 4;
  auto key = concat(prefix, random_secret(context.store.host()));
  record.hash = hash_secret(key);
  record.hint = key.substr(key.size() - hint_length);
  TRY(Table<KeyRecord>(context.store).save(record));
  return IssuedKey<KeyRecord>{std::move(record), std::move(key), concat(context.deployment.base_url, path)};
}

}  // namespace portico
