#include "worker/packs/booking/seating/occupancy.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "shared/bytes.hpp"
#include "shared/store/key.hpp"
#include "shared/text/concat.hpp"

namespace portico::booking {
namespace {

constexpr Moment day_length = 24 * 60;
constexpr Moment day_offset = 4 * 60;

Moment start_of_day(Moment moment) { return moment - (moment - day_offset) % day_length; }

std::string prefix_of(Id object_id) { return concat("booking/day/", key_part(object_id), '/'); }
std::string key_of(Id object_id, Moment day) { return prefix_of(object_id) + key_part(std::int64_t{day}); }

constexpr bool Stay::* flags[]{&Stay::movable, &Stay::seated, &Stay::unverified, &Stay::closes};

struct Day {
  Moment start = 0;
  std::vector<Stay> stays;

  [[nodiscard]] std::size_t size_in_bytes() const { return stays.capacity() * sizeof(Stay); }
};

std::string encode(const Day& day) {
  ByteWriter out;
  out.number(day.start);
  for (const Stay& stay : day.stays) {
    out.signed_number(stay.id).signed_number(stay.span.from - day.start).number(stay.span.till - stay.span.from);
    std::uint64_t bits = std::to_underlying(stay.channel);
    for (const auto flag : flags) bits = bits << 1U | (stay.*flag ? 1 : 0);
    out.number(stay.number).number(bits);
    if (stay.is_hold()) out.number(stay.expires_at.time_since_epoch().count());
    for (const auto word : stay.tables.words) out.number(word);
  }
  return out.take();
}

std::optional<Day> decode(std::string&& bytes) {
  ByteReader in(bytes);
  Day day{static_cast<Moment>(in.number())};
  while (!in.at_end()) {
    Stay& stay = day.stays.emplace_back();
    stay.id = in.signed_number();
    stay.span.from = day.start + static_cast<Moment>(in.signed_number());
    stay.span.till = stay.span.from + static_cast<Moment>(in.number());
    stay.number = static_cast<std::int32_t>(in.number());
    auto bits = in.number();
    for (auto left = std::size(flags); left-- > 0; bits >>= 1U) stay.*flags[left] = (bits & 1U) != 0;
    stay.channel = static_cast<Channel>(bits);
    if (stay.is_hold()) stay.expires_at = Instant(Duration(in.number()));
    for (auto& word : stay.tables.words) word = in.number();
  }
  return in.intact() ? std::optional(std::move(day)) : std::nullopt;
}

// A stay that began before a later day was in the row before it too.
void collect(const Day& day, Moment first_day, Instant now, std::vector<Stay>& stays) {
  if (stays.empty()) stays.reserve(day.stays.size() + 1);
  for (const Stay& stay : day.stays) {
    if (stay.expires_at > now && (day.start == first_day || stay.span.from >= day.start)) stays.push_back(stay);
  }
}

}  // namespace

Moment to_moment(Instant instant) {
  return static_cast<Moment>(std::chrono::floor<std::chrono::minutes>(instant).time_since_epoch().count());
}

Span Occupancy::days_around(Span span) { return {start_of_day(span.from), start_of_day(span.till - 1) + day_length}; }

std::vector<Stay> Occupancy::around(Span span) const {
  const Span days = days_around(span);
  std::vector<Stay> stays;
  for (Moment start = days.from; start < days.till; start += day_length) {
    if (const auto day = store_.cached(key_of(object_id_, start), decode))
      collect(*day, days.from, store_.now(), stays);
  }
  return stays;
}

std::vector<Stay> Occupancy::upcoming() const {
  const Moment now = to_moment(store_.now());
  KeyRange range = keys_under(prefix_of(object_id_));
  range.from = key_of(object_id_, start_of_day(now));
  std::vector<Stay> stays;
  for (Row& row : store_.scan(range)) {
    const auto day = decode(std::move(row.value));
    if (!day) store_.stop_at_damage(row.key);
    collect(*day, start_of_day(now), store_.now(), stays);
  }
  std::erase_if(stays, [now](const Stay& stay) { return stay.span.till <= now; });
  return stays;
}

void Occupancy::replace(Id id, Span span, const Stay* stay) const {
  const Span days = days_around(span);
  for (Moment start = days.from; start < days.till; start += day_length) {
    auto key = key_of(object_id_, start);
    const auto stored = store_.cached(key, decode);
    Day day = stored ? *stored : Day{start};
    std::erase_if(day.stays, [id](const Stay& each) { return each.id == id; });
    if (stay) day.stays.push_back(*stay);
    if (day.stays.empty()) {
      store_.erase(std::move(key));
    } else {
      store_.put(std::move(key), encode(day));
    }
  }
}

}  // namespace portico::booking
