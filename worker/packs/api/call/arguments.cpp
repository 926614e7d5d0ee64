#include "worker/packs/api/call/arguments.hpp"

#include <algorithm>
#include <utility>

#include "shared/schema/read_json.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/call/mend.hpp"
#include "worker/packs/api/call/statement.hpp"
#include "worker/packs/api/call/validate.hpp"
#include "worker/packs/api/openapi/names.hpp"
#include "worker/packs/api/openapi/plain_schema.hpp"

namespace portico::api {
namespace {

// Since `null` means "not given", emptying a member takes an argument of its own.
struct Nulling {
  std::vector<std::string> arguments;

  static constexpr std::string_view name = "set_to_null";
  static constexpr Field fields[]{field<&Nulling::arguments>(name, "Arguments to empty.")};
};

// An input with its schema read, and the pins that bear on it.
struct Slot {
  const Input* input;
  Json exact;
  Schema shape;
  Fixings fixings;
  bool can_be_nulled = false;
};

std::vector<Slot> slots_of(const Recipe& recipe, const std::vector<Pin>& pins) {
  const bool updates = (recipe.method == "PUT" || recipe.method == "PATCH") && is_json_media_type(recipe.media_type) &&
                       !std::ranges::contains(recipe.inputs, Nulling::name, &Input::argument);
  std::vector<Slot> slots;
  for (const Input& input : recipe.inputs) {
    const auto exact = Json::parse(input.schema).value_or(Json());
    Slot& slot = slots.emplace_back(&input, exact, plain(read_schema(exact)), fixings_of(recipe, input, pins));
    slot.can_be_nulled = updates && input.place == Place::member && slot.fixings.empty() &&
                         std::ranges::contains(slot.shape.types, "null");
  }
  return slots;
}

void hide_pinned(Schema& schema, const Fixings& fixings) {
  for (Schema& items : schema.items) hide_pinned(items, fixings);
  const auto is_pinned = [&fixings](std::string_view name) {
    return fixed_here(fixings_within(fixings, name)) != nullptr;
  };
  std::erase_if(schema.required, is_pinned);
  std::erase_if(schema.properties, [&](const Property& property) { return is_pinned(property.name); });
  for (auto& [name, member] : schema.properties) {
    if (const auto within = fixings_within(fixings, name); !within.empty()) hide_pinned(member, within);
  }
}

// Each pin with its value for this caller.
Result<std::vector<Pin>> pins_for(const Definition& definition, const Caller& caller) {
  auto pins = definition.pins;
  for (Pin& pin : pins) {
    if (pin.to == PinSource::value) continue;
    if (pin.to != PinSource::caller_subject && caller.user_id == 0) {
      return fail(Code::forbidden, definition.name, " acts for a user, and this key stands for none; connect by OAuth");
    }
    pin.value = Reference{pin.to == PinSource::caller_subject ? subject_of(caller)
                          : pin.to == PinSource::caller_email ? caller.actor.name
                                                              : concat(caller.user_id)};
  }
  return pins;
}

// Also checks that all arguments are known.
Result<Nulling> read_nulling(const std::vector<Slot>& slots, JsonView arguments) {
  const bool takes_nulling = std::ranges::any_of(slots, &Slot::can_be_nulled);
  auto nulling = takes_nulling ? TRY(from_json<Nulling>(arguments, {.ignore_unknown = true})) : Nulling{};
  const auto slot_of = [&slots](std::string_view name) {
    return std::ranges::find(slots, name, [](const Slot& slot) { return std::string_view(slot.input->argument); });
  };
  for (const auto& [name, value] : arguments.members()) {
    if ((name != Nulling::name || !takes_nulling) && slot_of(name) == slots.end()) {
      return fail(Code::invalid, quote(name), ": is not an argument of this tool");
    }
  }
  for (const auto& name : nulling.arguments) {
    const auto slot = slot_of(name);
    if (slot == slots.end() || !slot->can_be_nulled || !is_left_out(arguments[name], slot->shape, false)) {
      return fail(Code::invalid, Nulling::name, ": ", quote(name), " cannot be emptied, or is also given");
    }
  }
  return nulling;
}

// The validator's patterns would not see past a NUL, and each value may cost them some time.
Result<> check_values(JsonView value, std::string_view argument, std::size_t& counted) {
  constexpr std::size_t most_values = 10'000;
  if (++counted > most_values)
    return fail(Code::invalid, argument, ": a call may hold at most ", most_values, " values");
  bool has_nul = value.text().value_or("").contains('\0');
  for (const auto item : value.items()) TRY(check_values(item, argument, counted));
  for (const auto& [name, member] : value.members()) {
    has_nul = has_nul || name.contains('\0');
    TRY(check_values(member, argument, counted));
  }
  if (has_nul) return fail(Code::invalid, argument, ": must not hold a NUL character");
  return {};
}

const Schema& innermost_item(const Schema& schema) {
  const Schema* item = &schema;
  while (item->type() == "array" && !item->items.empty()) item = &item->items.front();
  return *item;
}

void add_pinnable(std::vector<Pinnable>& list, Pinnable pinnable, const Schema& schema) {
  pinnable.type = schema.type();
  pinnable.description = schema.description;
  list.push_back(pinnable);
  const Schema& holder = innermost_item(schema);
  for (const auto& [name, member] : holder.properties) {
    if (parts_of(name).empty() || name.contains('.')) continue;
    add_pinnable(list,
                 {.argument = concat(pinnable.argument, '.', name),
                  .place = pinnable.place,
                  .required = holder.requires_member(name)},
                 member);
  }
}

// For a pin on one of the pinnable arguments.
Result<> check_constant(const Recipe& recipe, const Pin& pin) {
  const auto path = split(pin.argument, '.');
  const auto input = std::ranges::find(recipe.inputs, path.front(), &Input::argument);
  const auto shape = plain(read_schema(TRY(Json::parse(input->schema))));
  const Schema* schema = &shape;
  for (const auto name : std::span(path).subspan(1)) schema = innermost_item(*schema).property(name);
  const auto json = TRY(mend({}, *schema, true, {{{}, pin.value->text}}, pin.argument));
  const auto rules = path.size() == 1 ? input->schema : schema->json();
  return validate(TRY(Json::parse(rules)), TRY(Json::parse(json)), "pins: " + pin.argument);
}

}  // namespace

std::string input_schema(const Recipe& recipe, const std::vector<Pin>& pins) {
  Schema root{.types = {"object"}, .closed = true};
  Schema nullable{.types = {"string"}};
  for (Slot& slot : slots_of(recipe, pins)) {
    if (fixed_here(slot.fixings) != nullptr) continue;
    hide_pinned(slot.shape, slot.fixings);
    root.properties.push_back({slot.input->argument, std::move(slot.shape)});
    if (slot.input->required) root.required.push_back(slot.input->argument);
    if (slot.can_be_nulled) nullable.choices.push_back(concat('"', slot.input->argument, '"'));
  }
  if (!nullable.choices.empty()) {
    root.properties.push_back(
        {concat(Nulling::name),
         {.types = {"array"}, .description = concat(Nulling::fields[0].description), .items = {nullable}}});
  }
  JsonWriter out;
  write_plain(out, root);
  return out.take();
}

Result<std::vector<Value>> read_arguments(const Definition& definition, const Caller& caller, JsonView arguments) {
  const auto pins = TRY(pins_for(definition, caller));
  const auto slots = slots_of(definition.recipe, pins);
  const auto nulling = TRY(read_nulling(slots, arguments));
  std::size_t counted = 0;
  std::vector<Value> values;
  for (const auto& [input, exact, shape, fixings, can_be_nulled] : slots) {
    const std::string& name = input->argument;
    auto text = std::ranges::contains(nulling.arguments, name)
                    ? "null"
                    : TRY(mend(arguments[name], shape, input->required, fixings, name));
    if (text.empty() && input->required) return fail(Code::invalid, name, ": is required");
    if (text.empty() && input->place == Place::body && definition.recipe.body_required) text = "{}";
    if (text.empty()) continue;
    const auto json = TRY(Json::parse(text));
    TRY(check_values(json, name, counted));
    TRY(validate(exact, json, name));
    values.push_back({input, json});
  }
  return values;
}

std::vector<Pinnable> pinnable_arguments(const Recipe& recipe) {
  std::vector<Pinnable> list;
  for (const Slot& slot : slots_of(recipe, {})) {
    add_pinnable(list, {.argument = slot.input->argument, .place = slot.input->place, .required = slot.input->required},
                 slot.shape);
  }
  return list;
}

Result<> check_pins(const Recipe& recipe, const std::vector<Pin>& pins) {
  if (pins.empty()) return {};
  const auto pinnable = pinnable_arguments(recipe);
  for (const Pin& pin : pins) {
    if (!std::ranges::contains(pinnable, pin.argument, &Pinnable::argument)) {
      return fail(Code::invalid, "pins: there is no argument ", quote(pin.argument), "; get_api_operation lists them");
    }
    const auto overlaps = [&pin](const Pin& other) { return (other.argument + '.').starts_with(pin.argument + '.'); };
    if (std::ranges::count_if(pins, overlaps) > 1) {
      return fail(Code::invalid, "pins: ", pin.argument, " is pinned twice");
    }
    if (pin.value.has_value() != (pin.to == PinSource::value)) {
      return fail(Code::invalid, "pins: ", pin.argument, " must have either a value, or `to` with the caller");
    }
    if (pin.value) TRY(check_constant(recipe, pin));
  }
  return {};
}

}  // namespace portico::api
