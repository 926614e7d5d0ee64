#include "worker/packs/booking/seating/load.hpp"

#include <algorithm>
#include <vector>

#include "worker/packs/booking/share.hpp"

namespace portico::booking {

Load::Group Load::narrowest_group(const Stay& stay) {
  if (!stay.unverified) return everyone;
  return stay.is_hold() ? unverified_holds : unverified;
}

Load::Load(std::span<const Stay> stays, Span span) : stays_(stays), span_(span) {
  constexpr auto period = static_cast<Moment>(pacing_period.count());
  const Moment quarter = span.from - span.from % period;
  for (const Stay& stay : stays) {
    if (stay.span.from >= quarter && stay.span.from < quarter + period) {
      uses_[narrowest_group(stay)].starting += stay.number;
      if (stay.channel == Channel::online) starting_online_ += stay.number;
    }
    if (!stay.span.meets(span)) continue;
    Use& use = uses_[narrowest_group(stay)];
    use.covers += stay.number;
    use.tables |= stay.tables;
    blocked_ |= stay.closes;
  }
  for (const Group group : {unverified, everyone}) {
    uses_[group].covers += uses_[group + 1].covers;
    uses_[group].starting += uses_[group + 1].starting;
    uses_[group].tables |= uses_[group + 1].tables;
  }
}

std::int64_t Load::peak(Group group) const {
  std::vector<std::int32_t> changes(span_.till - span_.from + 1);
  for (const Stay& stay : stays_) {
    if (!stay.span.meets(span_) || narrowest_group(stay) < group) continue;
    changes[std::max(stay.span.from, span_.from) - span_.from] += stay.number;
    changes[std::min(stay.span.till, span_.till) - span_.from] -= stay.number;
  }
  std::int32_t most = 0;
  for (std::int32_t present = 0; const auto change : changes) most = std::max(most, present += change);
  return most;
}

std::optional<Obstacle> Load::check_covers(const Wish& wish, const Object& object, Caps caps) const {
  if (blocked_) return Obstacle::blocked;
  const auto exceeds = [&wish](std::int64_t taken, std::optional<std::int64_t> most) {
    return most && taken + wish.number > *most;
  };
  if (exceeds(uses_[everyone].starting, caps.total)) return Obstacle::pacing;
  if (wish.channel == Channel::online && exceeds(starting_online_, caps.online)) return Obstacle::pacing;
  if (exceeds(uses_[everyone].covers, object.capacity) && exceeds(peak(everyone), object.capacity)) {
    return Obstacle::full;
  }
  return std::nullopt;
}

bool Load::has_room(Group group, std::int64_t percent, const Wish& wish, const Floor& floor,
                    std::optional<std::int64_t> cap, const TableSet& tables) const {
  const Use& use = uses_[group];
  const auto fits = [&](std::int64_t covers, std::optional<std::int64_t> whole) {
    return !whole || is_within_share(covers, wish.number, *whole, percent);
  };
  // Tables that staff cannot reserve leave them nothing to offer, and holds must leave some for other visitors.
  const Channel counted = group == unverified_holds ? Channel::online : Channel::staff;
  const auto all_tables = floor.tables_up_to[std::to_underlying(counted)];
  return fits(use.starting, cap) && is_within_share(use.tables.size(), tables.size(), all_tables, percent) &&
         (fits(use.covers, floor.object.capacity) || fits(peak(group), floor.object.capacity));
}

std::optional<Obstacle> Load::check_shares(const Wish& wish, const Settings& settings, const Floor& floor, Caps caps,
                                           const TableSet& tables) const {
  if (!has_room(unverified, settings.visitor_share_percent, wish, floor, caps.total, tables)) {
    return Obstacle::online_limit;
  }
  const auto cap = caps.online ? caps.online : caps.total;
  if (wish.is_hold && !has_room(unverified_holds, settings.visitor_hold_percent, wish, floor, cap, tables)) {
    return Obstacle::hold_limit;
  }
  return std::nullopt;
}

}  // namespace portico::booking
