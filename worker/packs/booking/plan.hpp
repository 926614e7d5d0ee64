#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/booking/booking.hpp"
#include "worker/packs/booking/desk.hpp"
#include "worker/tools/tool.hpp"

// Plan and apply, for any change. A change is written once, as the function that makes it. Planning runs that and
// rolls it back; applying runs it again, and commits only if it does just what the plan showed.
namespace portico::booking {

// What one change may do to bookings.
inline constexpr std::size_t most_affected = 2000;

struct Affected {
  Id booking_id = 0;
  std::string reference;
  std::string date_from;
  std::int64_t number = 0;
  std::string effect;
  std::optional<Money> refund;

  static constexpr Field fields[]{
      computed<&Affected::booking_id>("booking_id"), computed<&Affected::reference>("reference"),
      computed<&Affected::date_from>("date_from"),   computed<&Affected::number>("number"),
      computed<&Affected::effect>("effect"),         computed<&Affected::refund>("refund")};
};

struct Change {
  // Of the record. A new one's is known only once it is applied.
  std::optional<Id> id;
  bool is_new = false;
  RawJson before{"null"};
  // Kept with an applied plan, so it names no guest.
  RawJson after{"null"};
  std::vector<Affected> affected;
  bool more_affected = false;
  // Tier 3.
  bool is_grave = false;
  bool needs_confirm = false;

  void affect(const Desk& desk, const Booking& booking, std::string effect, std::optional<Money> refund = {});
  // For a config change that deletes something or strands bookings.
  void ask_to_confirm() { is_grave = needs_confirm = true; }
};

using Perform = Result<Change> (*)(Call& call, JsonView arguments);

[[nodiscard]] Result<ToolOutcome> make_plan(Call& call, JsonView arguments, Perform perform);
[[nodiscard]] Result<ToolOutcome> apply_plan(Call& call, JsonView arguments, Perform perform);
[[nodiscard]] std::vector<Parameter> apply_parameters();

// `about` is named `<change>_plan`, or `<change>_apply`.
template <Perform perform>
constexpr Tool plan_tool(About about, std::vector<Parameter> (*parameters)()) {
  return {about, parameters, [](Call& call, JsonView arguments) { return make_plan(call, arguments, perform); }};
}

template <Perform perform>
constexpr Tool apply_tool(About about) {
  return {about, &apply_parameters,
          [](Call& call, JsonView arguments) { return apply_plan(call, arguments, perform); }};
}

template <class T>
std::vector<Parameter> parameters_for() {
  return parameters_of(type_of<T>);
}

}  // namespace portico::booking
