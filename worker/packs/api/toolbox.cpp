#include "worker/packs/api/toolbox.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/block.hpp"
#include "shared/text/replace.hpp"
#include "shared/text/utf8.hpp"
#include "worker/identity/integration.hpp"
#include "worker/packs/api/call/arguments.hpp"
#include "worker/packs/api/openapi/limits.hpp"
#include "worker/packs/api/openapi/paths.hpp"
#include "worker/tools/catalogue.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::api {
namespace {

constexpr std::string_view outline_row = "outline";
// Of all APIs together, since one answer may list them all.
constexpr std::size_t most_tools = 2000;
constexpr std::int64_t most_tool_bytes = 6 * mebibyte;

// Its method and path. Where a pinned constant leads is the owner's choice, so it counts as part of the path.
std::string with_constants(const Definition& definition) {
  const Recipe& recipe = definition.recipe;
  auto key = concat(recipe.method, ' ', recipe.path);
  for (const Input& input : recipe.inputs) {
    const auto pin = std::ranges::find(definition.pins, input.argument, &Pin::argument);
    if (input.place != Place::path || pin == definition.pins.end() || !pin->value) continue;
    key = replace_all(key, concat('{', input.name, '}'), percent_encode(pin->value->text));
  }
  return key;
}

}  // namespace

Toolbox::Toolbox(Call& call, Api api)
    : call_(call),
      api_(std::move(api)),
      document_(call.store, api_.key(document_rows), api_.document_blocks),
      index_(ToolIndex::read(call.store)) {
  const auto key = api_.key(outline_row);
  if (!unpack(read_block(call.store, key), type_of<Outline>, &outline_)) call.store.stop_at_damage(key);
  for (const auto& entry : index_.entries) index_bytes_ += entry.bytes;
}

Result<Operation*> Toolbox::find(std::string_view key, std::string_view argument) {
  const auto found = std::ranges::find(operations(), key, &Operation::key);
  if (found != operations().end()) return &*found;
  return fail(Code::not_found, argument, ": ", api_.name, " has no operation ", quote(key),
              "; list_api_operations names them, as in GET /orders/{id}");
}

Result<Definition> Toolbox::define(const Operation& operation) {
  if (operation.reason) return fail(Code::invalid, operation.key, " cannot be a tool: ", *operation.reason);
  Definition definition{.api_id = api_.id,
                        .name = operation.tool_name,
                        .impact = operation.impact,
                        .pins = operation.pins,
                        .allow_slashes = operation.allow_slashes,
                        .recipe = TRY(make_recipe(document_, operation.method(), operation.path()))};
  definition.description = operation.description.value_or(std::exchange(definition.recipe.description, {}));
  definition.input_schema = input_schema(definition.recipe, definition.pins);
  const auto own = with_constants(definition);
  for (const Operation& other : operations()) {
    if (other.change != Change::removed && can_divert(other.key, own)) definition.rivals.push_back(other.key);
  }
  return definition;
}

Result<> Toolbox::tick(Operation& operation) {
  if (!operation.ticked) operation.tool_name = free_name(operation.tool_name);
  const auto definition = TRY(define(operation));
  if (const auto sound = check_pins(definition.recipe, definition.pins); !sound) {
    return fail(Code::invalid, sound.error().message, " (in ", operation.key, ')');
  }
  auto row = pack(definition);
  auto entry = std::ranges::find(index_.entries, definition.name, &IndexedTool::name);
  if (entry == index_.entries.end()) entry = index_.entries.insert(entry, {definition.name});
  index_bytes_ += std::ssize(row) - std::exchange(entry->bytes, std::ssize(row));
  if (index_.entries.size() > most_tools || index_bytes_ > most_tool_bytes) {
    return fail(Code::too_large, "all APIs together may have ", most_tools, " tools of ", most_tool_bytes / mebibyte,
                " MiB; untick some, or import with tickReads=false");
  }
  call_.store.put(Definition::key(definition.name), std::move(row));
  operation.ticked = true;
  operation.ticked_fingerprint = operation.fingerprint;
  return {};
}

void Toolbox::untick(Operation& operation) {
  if (std::exchange(operation.ticked, false)) drop_tool(operation.tool_name, "");
}

Result<> Toolbox::rename(Operation& operation, const std::string& name) {
  if (name == operation.tool_name) return {};
  if (!is_tool_name(name)) {
    return fail(Code::invalid, "toolName: must be a lower-case letter, then up to 39 of them, digits or underscores");
  }
  if (call_.catalogue.find(name)) return fail(Code::conflict, "toolName: there is a tool ", name, " already");
  if (operation.ticked) drop_tool(operation.tool_name, name);
  operation.tool_name = name;
  return {};
}

void Toolbox::drop_tool(const std::string& name, std::string_view successor) {
  call_.store.erase(Definition::key(name));
  if (const auto entry = std::ranges::find(index_.entries, name, &IndexedTool::name); entry != index_.entries.end()) {
    index_bytes_ -= entry->bytes;
    index_.entries.erase(entry);
  }
  dropped_.emplace_back(name, successor);
}

std::string Toolbox::free_name(const std::string& wanted) const {
  auto name = wanted;
  for (int attempt = 1; call_.catalogue.find(name) != nullptr; ++attempt) {
    name = to_tool_name(concat(api_.name, ' ', wanted, ' ', attempt == 1 ? "" : concat(attempt)));
  }
  return name;
}

// An integration must not keep a name that is free again, or it would offer whichever tool takes that name next.
Result<> Toolbox::save_index() {
  call_.store.put(std::string(ToolIndex::key), pack(index_));
  if (dropped_.empty()) return {};
  const Table<Integration> integrations(call_.store);
  for (auto& integration : integrations.list()) {
    if (!integration.tools) continue;
    std::vector<std::string> names;
    for (const auto& name : *integration.tools) {
      if (const auto kept = find_value(dropped_, name).value_or(name); !kept.empty()) names.emplace_back(kept);
    }
    if (std::exchange(*integration.tools, names) != names) TRY(integrations.save(integration));
  }
  return {};
}

Result<Api> Toolbox::save() {
  api_.operations = api_.usable = api_.ticked = 0;
  for (Operation& operation : operations()) {
    operation.usable = !operation.reason;
    operation.outdated = operation.ticked && operation.ticked_fingerprint != operation.fingerprint;
    api_.operations += operation.change == Change::removed ? 0 : 1;
    api_.usable += operation.usable ? 1 : 0;
    api_.ticked += operation.ticked ? 1 : 0;
  }
  replace_block(call_.store, api_.key(outline_row), pack(outline_));
  TRY(save_index());
  return save_record(call_, api_);
}

Result<> Toolbox::erase() {
  for (Operation& operation : operations()) untick(operation);
  erase_block(call_.store, api_.key(outline_row));
  return save_index();
}

}  // namespace portico::api
