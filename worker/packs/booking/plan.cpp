#include "worker/packs/booking/plan.hpp"

#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/expiry.hpp"

namespace portico::booking {
namespace {

constexpr Minutes time_to_apply{15};

struct Plan : Record {
  using Base = Record;
  std::string plan_id;
  // The name of its two tools, without `_plan` or `_apply`.
  std::string change;
  std::string arguments;
  // Of all that the plan showed.
  std::string fingerprint;
  // Empty until it is applied.
  std::string result;
  // When it is forgotten, which is well after it can no longer be applied.
  Instant expires_at;

  static constexpr std::string_view table = "plan";
  static constexpr Field fields[]{computed<&Plan::plan_id>("planId"),      computed<&Plan::change>("change"),
                                  computed<&Plan::arguments>("arguments"), computed<&Plan::fingerprint>("fingerprint"),
                                  computed<&Plan::result>("result"),       computed<&Plan::expires_at>("expiresAt")};
  static constexpr Index indexes[]{{.fields = {"planId"}, .unique = true}, {.fields = {"expiresAt"}}};
};

struct Apply {
  std::string plan_id;
  bool confirm = false;

  static constexpr Field fields[]{
      field<&Apply::plan_id>("plan_id", "From the plan.", {.required = true, .min = 1, .max = 100}),
      field<&Apply::confirm>("confirm", "Must be true if the plan says needs_confirm. Ask the user first.")};
};

std::string_view change_of(const Call& call) {
  const auto name = call.tool->about.name;
  return name.substr(0, name.rfind('_'));
}

void write_effects(JsonWriter& out, const Change& change) {
  write_value(out.member("after", change.after).key("affected_bookings"), change.affected);
  if (change.more_affected) out.member("more_affected", true);
}

std::string fingerprint_of(const Change& change) {
  JsonWriter out;
  write_effects(out.begin_object().member("before", change.before), change);
  return hash_secret(out.end_object().take());
}

template <class... Parts>
std::unexpected<Error> stale(const Parts&... reason) {
  return fail(Code::conflict, "plan_stale: ", reason..., "; nothing was changed, so plan it again");
}

}  // namespace

void Change::affect(const Desk& desk, const Booking& booking, std::string effect, std::optional<Money> refund) {
  if (affected.size() == most_affected) {
    more_affected = true;
    return;
  }
  affected.push_back(
      {booking.id, booking.reference, desk.local(booking.date_from), booking.number, std::move(effect), refund});
}

std::vector<Parameter> apply_parameters() { return parameters_for<Apply>(); }

Result<ToolOutcome> make_plan(Call& call, JsonView arguments, Perform perform) {
  const Change change = TRY(perform(call, arguments));
  Store& store = call.store;
  store.roll_back();
  erase_expired<Plan>(store);
  const auto plan = TRY(Table<Plan>(store).add({.plan_id = "plan_" + to_hex(random_bytes(store.host(), 12)),
                                                .change = std::string(change_of(call)),
                                                .arguments = arguments.is_object() ? arguments.dump() : "{}",
                                                .fingerprint = fingerprint_of(change),
                                                .expires_at = store.now() + std::chrono::weeks(1)}));
  JsonWriter out;
  out.begin_object().member("plan_id", plan.plan_id).member("apply_with", plan.change + "_apply");
  out.member("expires_at", Desk(call).local(plan.created_at + time_to_apply));
  out.member("tier", change.is_grave ? 3 : 2).member("needs_confirm", change.needs_confirm);
  write_effects(out.optional_member("id", change.is_new ? std::nullopt : change.id).member("before", change.before),
                change);
  return out.end_object().take_json();
}

Result<ToolOutcome> apply_plan(Call& call, JsonView arguments, Perform perform) {
  const auto apply = TRY(from_json<Apply>(arguments));
  const Table<Plan> plans(call.store);
  const auto stored = plans.find("planId", apply.plan_id);
  if (!stored) return fail(Code::not_found, "plan_id: there is no such plan; make one with ", change_of(call), "_plan");
  Plan plan = *stored;
  if (plan.change != change_of(call)) return fail(Code::invalid, "plan_id: is for ", plan.change, "_apply");
  if (!plan.result.empty()) return RawJson{plan.result};
  if (call.store.now() >= plan.created_at + time_to_apply) {
    return fail(Code::conflict, "plan_expired: a plan lasts ", time_to_apply.count(), " minutes; plan it again");
  }

  const auto change = perform(call, TRY(Json::parse(plan.arguments)));
  if (!change) return stale("it no longer works (", change.error().message, ')');
  if (fingerprint_of(*change) != plan.fingerprint) return stale("its target or the affected bookings have changed");
  if (change->needs_confirm && !apply.confirm) {
    return fail(Code::invalid, "confirm: must be true, since this plan is of tier 3");
  }
  JsonWriter out;
  out.begin_object().member("plan_id", plan.plan_id).member("applied", true).optional_member("id", change->id);
  write_effects(out, *change);
  plan.result = out.end_object().take();
  TRY(plans.save(plan));
  return RawJson{std::move(plan.result)};
}

}  // namespace portico::booking
