#pragma once

#include <cstdint>
#include <vector>

#include "shared/store/record.hpp"
#include "shared/store/store.hpp"
#include "worker/packs/booking/layout.hpp"
#include "worker/packs/booking/seating/table_set.hpp"

// Who has which table when: one compact row for each object and day, so that a search never reads a booking.
//
// A row's day starts at 04:00 UTC. In Europe that makes it a service day, and a new time zone moves no row. A stay is
// in each row that it touches.
namespace portico::booking {

// Minutes since 1970.
using Moment = std::int32_t;

[[nodiscard]] Moment to_moment(Instant instant);

// Half-open.
struct Span {
  Moment from = 0;
  Moment till = 0;

  [[nodiscard]] bool meets(Span other) const { return from < other.till && other.from < till; }
  friend bool operator==(Span, Span) = default;
};

struct Stay {
  // With the time to reset the table.
  Span span;
  // A booking's id, or a hold's negated.
  Id id = 0;
  std::int32_t number = 0;
  Channel channel = Channel::online;
  bool movable = false;
  bool seated = false;
  bool unverified = false;
  // A block of the whole object.
  bool closes = false;
  Instant expires_at = Instant::max();
  TableSet tables;

  [[nodiscard]] bool is_hold() const { return id < 0; }
};

class Occupancy {
 public:
  Occupancy(Store& store, Id object_id) : store_(store), object_id_(object_id) {}

  // The whole days that a span touches.
  [[nodiscard]] static Span days_around(Span span);

  // The stays of those days, each once, without the holds that have lapsed.
  [[nodiscard]] std::vector<Stay> around(Span span) const;
  // Those that have not ended.
  [[nodiscard]] std::vector<Stay> upcoming() const;

  void add(const Stay& stay) const { replace(stay.id, stay.span, &stay); }
  void remove(Id id, Span span) const { replace(id, span, nullptr); }

 private:
  void replace(Id id, Span span, const Stay* stay) const;

  Store& store_;
  Id object_id_;
};

}  // namespace portico::booking
