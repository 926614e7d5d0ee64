#pragma once

#include <memory>
#include <string>

#include "worker/packs/booking/venue.hpp"
#include "worker/services/context.hpp"

namespace portico::booking {

// A transaction, with the venue as it was when the desk was made.
struct Desk {
  explicit Desk(Context& base) : context(base), store(base.store), venue(Venue::load(base.store)) {}

  [[nodiscard]] const Settings& settings() const { return venue->settings; }
  [[nodiscard]] Instant now() const { return store.now(); }
  [[nodiscard]] std::string local(Instant instant) const { return venue->zone.to_text(instant); }

  Context& context;
  Store& store;
  std::shared_ptr<const Venue> venue;
};

}  // namespace portico::booking
