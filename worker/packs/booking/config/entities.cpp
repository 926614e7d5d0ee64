// The config door: seven tools for each entity, all from its record type, and three for the settings.
#include <deque>
#include <ranges>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/booking/config/checks.hpp"
#include "worker/packs/booking/config/consequences.hpp"
#include "worker/packs/booking/lapse.hpp"
#include "worker/packs/booking/tools/tools.hpp"
#include "worker/packs/booking/views.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::booking {
namespace {

RawJson show(const Type& type, const void* record, std::optional<Id> id = std::nullopt) {
  if (record == nullptr) return {"null"};
  JsonWriter out;
  write_record(out.begin_object(), type, record, id);
  return out.end_object().take_json();
}

// `before` is null for a new record, and `after` for one that is deleted.
template <class T>
Result<Change> change_record(Call& call, const T* before, T* after) {
  const Desk old_desk = TRY(open_desk(call));
  if (after) {
    TRY(check(old_desk, *after));
    TRY(Table<T>(call.store).save(*after));
  } else {
    if constexpr (requires { erase_parts(old_desk, *before); }) TRY(erase_parts(old_desk, *before));
    Table<T>(call.store).erase(before->id);
  }
  Change change{after ? after->id : before->id, !before, show(type_of<T>, before), show(type_of<T>, after)};
  if (!after) change.ask_to_confirm();

  Venue::mark_changed(call.store);
  const Desk desk(call);
  if constexpr (std::same_as<T, Event>) {
    if (before) TRY(follow_event(*before, after, desk, change));
  } else {
    TRY(follow_layout(*old_desk.venue, desk, change));
  }
  TRY(offer_everywhere(desk));
  return change;
}

template <class T>
Result<Change> create(Call& call, JsonView arguments) {
  T record = TRY(from_json<T>(arguments));
  return change_record<T>(call, nullptr, &record);
}

template <class T>
Result<Change> update(Call& call, JsonView arguments) {
  const auto patch = TRY(RecordUpdate::read(arguments));
  const T before = TRY(load_record<T>(call, patch.id));
  T after = before;
  TRY(patch.apply(arguments, type_of<T>, &after, before.version));
  return change_record<T>(call, &before, &after);
}

template <class T>
Result<Change> remove(Call& call, JsonView arguments) {
  const T before = TRY(load_record<T>(call, TRY(from_json<RecordId>(arguments)).id));
  return change_record<T>(call, &before, nullptr);
}

// A plan does what a version would.
std::vector<Parameter> update_parameters(const Type& type) {
  auto parameters = RecordUpdate::parameters(type);
  std::erase_if(parameters, [](const Parameter& each) { return each.field.name == "expectedVersion"; });
  return parameters;
}

struct Listing {
  std::int64_t limit = 200;
  Id cursor = 0;

  static constexpr Field fields[]{field<&Listing::limit>("limit", "Most records to return.", {.min = 1, .max = 500}),
                                  field<&Listing::cursor>("cursor", "The next_cursor of the page before.", {.min = 0})};
};

template <class T>
Result<ToolOutcome> list(Call& call, JsonView arguments) {
  const auto [limit, cursor] = TRY(from_json<Listing>(arguments));
  const auto records = Table<T>(call.store).list({.from = key_part(cursor), .limit = std::uint32_t(limit + 1)});
  JsonWriter out;
  out.begin_object().key("items").begin_array();
  for (const T& record : records | std::views::take(limit)) out.value(show(type_of<T>, &record, record.id));
  out.end_array();
  if (std::ssize(records) > limit) out.member("next_cursor", records.back().id);
  return out.end_object().take_json();
}

Result<ToolOutcome> get_settings(Call& call, JsonView arguments) {
  TRY(read_fields(arguments, {}, nullptr));
  return to_json(Venue::load(call.store)->settings);
}

Result<Change> update_settings(Call& call, JsonView arguments) {
  const Desk old_desk = TRY(open_desk(call));
  Settings settings = old_desk.settings();
  TRY(read_fields(arguments, type_of<Settings>.fields, &settings));
  TRY(check(old_desk, settings));
  save_single(call.store, settings);
  Change change{.before = to_json(old_desk.settings()), .after = to_json(settings)};
  const Desk desk(call);
  TRY(follow_layout(*old_desk.venue, desk, change));
  TRY(offer_everywhere(desk));
  return change;
}

// What is not given stays as it is, so no default applies.
std::vector<Parameter> settings_parameters() {
  auto parameters = parameters_for<Settings>();
  for (Parameter& parameter : parameters) parameter.default_value = nullptr;
  return parameters;
}

// Owns the texts that the tools' names, summaries and rights are put together from.
class ConfigDoor {
 public:
  ConfigDoor() {
    add_entity<Object>("object", "an object: something that guests reserve, such as a dining room",
                       ", with its tables, shifts and exceptions");
    add_entity<DiningTable>("table", "a table", ", with the combinations that it is in");
    add_entity<Shift>("schedule", "a weekly shift: seating times, turn times and pacing");
    add_entity<Exception>("schedule", "an exception: days that are closed, or have other shifts");
    add_entity<Event>("event", "an event, with its ticket types");
    tools_.push_back(
        {about("settings_get", "The time zone, hold minutes, cut-offs, deposits, texts and limits. Tier 1.",
               Effect::read, "settings_view"),
         [] { return std::vector<Parameter>(); }, &get_settings});
    add_change<&update_settings>("settings_update", "change the settings; those not given stay", Effect::update,
                                 "settings", &settings_parameters);
  }

  [[nodiscard]] std::span<const Tool> tools() const { return tools_; }

 private:
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  About about(std::string name, std::string summary, Effect effect, std::string right) {
    return {keep(std::move(name)), keep(std::move(summary)), "mcp:tools", effect, false, 0, keep(std::move(right))};
  }

  std::pair<About, About> about_change(std::string_view name, std::string_view deed, Effect effect,
                                       std::string_view domain) {
    const auto* tier = effect == Effect::remove ? "Tier 3." : "Tier 2, or 3 if it strands bookings.";
    const auto right = concat(domain, "_edit");
    return {about(concat(name, "_plan"),
                  concat("Plan to ", deed, ". Changes nothing: shows before, after and the affected bookings. ", tier),
                  Effect::read, right),
            about(concat(name, "_apply"), concat("Commit exactly what ", name, "_plan showed. ", tier), effect, right)};
  }

  template <Perform perform>
  void add_change(std::string_view name, std::string_view deed, Effect effect, std::string_view domain,
                  std::vector<Parameter> (*parameters)()) {
    const auto [plan, apply] = about_change(name, deed, effect, domain);
    tools_.push_back(plan_tool<perform>(plan, parameters));
    tools_.push_back(apply_tool<perform>(apply));
  }

  template <class T>
  void add_entity(std::string_view domain, std::string_view what, std::string_view parts = {}) {
    const auto noun = what.substr(0, what.find_first_of(":,"));
    tools_.push_back({about(concat(T::table, "_list"), concat("Every ", T::table, ", with all its fields. Tier 1."),
                            Effect::read, concat(domain, "_view")),
                      &parameters_for<Listing>, &list<T>});
    add_change<&create<T>>(concat(T::table, "_create"), concat("create ", what), Effect::create, domain,
                           &parameters_for<T>);
    add_change<&update<T>>(concat(T::table, "_update"), concat("change ", noun, "; fields not given stay"),
                           Effect::update, domain, [] { return update_parameters(type_of<T>); });
    add_change<&remove<T>>(concat(T::table, "_delete"), concat("delete ", noun, parts), Effect::remove, domain,
                           &parameters_for<RecordId>);
  }

  std::deque<std::string> texts_;
  std::vector<Tool> tools_;
};

}  // namespace

std::span<const Tool> config_tools() {
  static const ConfigDoor door;
  return door.tools();
}

}  // namespace portico::booking
