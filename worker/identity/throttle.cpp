#include "worker/identity/throttle.hpp"

#include <tuple>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"

namespace portico {
namespace {

// Past its window, a tally counts as zero.
Tally current(Store& store, const Throttle& throttle) {
  auto hash = hash_secret(throttle.name);
  const auto stored = Table<Tally>(store).find("hash", hash);
  Tally tally = stored ? *stored : Tally{.hash = std::move(hash)};
  if (tally.expires_at <= store.now()) {
    tally.count = 0;
    tally.expires_at = store.now() + throttle.window;
  }
  return tally;
}

}  // namespace

bool Throttle::is_spent(Store& store) const { return current(store, *this).count >= most; }

void Throttle::count(Store& store, std::int64_t amount) const {
  auto tally = current(store, *this);
  tally.count += amount;
  // Its one unique value was looked up just now.
  std::ignore = Table<Tally>(store).save(tally);
}

void Throttle::reset(Store& store) const { Table<Tally>(store).erase(current(store, *this).id); }

}  // namespace portico
