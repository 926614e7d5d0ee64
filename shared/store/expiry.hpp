#pragma once

#include <optional>

#include "shared/store/table.hpp"

namespace portico {

// For a record type with an index on `expiresAt`: erases a batch of those whose time has come, and says when the next
// one's does.
template <class T>
std::optional<Instant> erase_expired(Store& store) {
  const Table<T> table(store);
  // The lower bound passes over the records that never expire.
  Query query{
      .index = "expiresAt", .from = key_part(Instant()), .before = key_part(store.now() + Duration(1)), .limit = 500};
  for (const T& record : table.list(query)) table.erase(record.id);
  query.before.reset();
  query.limit = 1;
  const auto next = table.list(query);
  return next.empty() ? std::nullopt : std::optional<Instant>(next.front().expires_at);
}

}  // namespace portico
