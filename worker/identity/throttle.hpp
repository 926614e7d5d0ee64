#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/store/record.hpp"
#include "shared/store/store.hpp"

namespace portico {

// A stored count within a window, for limits that must outlive an eviction. Only a hash of its name is kept.
struct Tally : Record {
  using Base = Record;
  std::string hash;
  std::int64_t count = 0;
  Instant expires_at;

  static constexpr std::string_view table = "tally";
  static constexpr Field fields[]{secret<&Tally::hash>("hash"), computed<&Tally::count>("count"),
                                  computed<&Tally::expires_at>("expiresAt")};
  static constexpr Index indexes[]{{.fields = {"hash"}, .unique = true}, {.fields = {"expiresAt"}}};
};

// At most `most` attempts under one name, in a window that starts with the first. Changes join the store's transaction.
struct Throttle {
  std::string name;
  std::int64_t most;
  Duration window;

  [[nodiscard]] bool is_spent(Store& store) const;
  void count(Store& store, std::int64_t amount = 1) const;
  void reset(Store& store) const;
};

}  // namespace portico
