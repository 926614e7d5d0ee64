#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "worker/packs/booking/seating/finder.hpp"

namespace portico::booking {

// How full an object is during a span, against its pacing, its capacity and the visitors' shares.
class Load {
 public:
  Load(std::span<const Stay> stays, Span span);

  [[nodiscard]] std::optional<Obstacle> check_covers(const Wish& wish, const Object& object, Caps caps) const;
  // For an unverified party that would get these tables.
  [[nodiscard]] std::optional<Obstacle> check_shares(const Wish& wish, const Settings& settings, const Floor& floor,
                                                     Caps caps, const TableSet& tables) const;

 private:
  // Each is a part of the one before.
  enum Group : std::uint8_t { everyone, unverified, unverified_holds };

  struct Use {
    // Of all that meet the span, at whatever moment.
    std::int32_t covers = 0;
    std::int32_t starting = 0;
    TableSet tables;
  };

  [[nodiscard]] static Group narrowest_group(const Stay& stay);
  [[nodiscard]] std::int64_t peak(Group group) const;
  [[nodiscard]] bool has_room(Group group, std::int64_t percent, const Wish& wish, const Floor& floor,
                              std::optional<std::int64_t> cap, const TableSet& tables) const;

  std::span<const Stay> stays_;
  Span span_;
  std::array<Use, 3> uses_;
  std::int32_t starting_online_ = 0;
  bool blocked_ = false;
};

}  // namespace portico::booking
