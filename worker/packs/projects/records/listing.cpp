#include "worker/packs/projects/records/listing.hpp"

#include <algorithm>
#include <utility>

#include "shared/schema/read_json.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/show.hpp"
#include "worker/packs/projects/records/words.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_counted = 1000;

struct Common {
  std::string query;
  std::optional<Date> from;
  std::optional<Date> to;
  std::int64_t limit = 50;
  std::optional<Reference> cursor;

  static constexpr Field fields[]{field<&Common::query>("query", "Words that must all occur."),
                                  field<&Common::from>("from", ""), field<&Common::to>("to", ""),
                                  field<&Common::limit>("limit", "", {.min = 1, .max = 200}),
                                  field<&Common::cursor>("cursor", "A page's nextCursor.")};
};

// As a filter, a field has neither the bounds nor the meaning that it has in a record.
std::vector<Field> filters_of(const EntitySchema& schema) {
  auto filters = optional_fields(schema.type(), [](const Field& field) { return field.rules.filter; });
  for (Field& filter : filters) {
    filter.description = "";
    filter.rules = {};
  }
  return filters;
}

bool applies(const Layout& layout, std::string_view common_field) {
  if (common_field == "query") return !layout.headings[0].empty() || !layout.texts[0].empty();
  return (common_field != "from" && common_field != "to") || !layout.dated_by.empty();
}

Condition within_days(const Workspace& workspace, const Field& dated_by, const Common& common) {
  const Type& type = dated_by.type->element ? *dated_by.type->element : *dated_by.type;
  if (type.kind == Kind::date) return between(dated_by.name, common.from, common.to);
  const auto zone = workspace.zone();
  return between(dated_by.name, common.from.transform([&](Date day) { return zone.reaches(day); }),
                 common.to.transform([&](Date day) { return zone.reaches(day, std::chrono::days(1)) - Duration(1); }));
}

Result<Common> read_arguments(const Workspace& workspace, const EntitySchema& schema, JsonView arguments,
                              const Type& own, Conditions& conditions) {
  const auto filters = filters_of(schema);
  std::vector<std::string_view> other_names;
  for (const Field& field : own.fields) other_names.push_back(field.name);
  for (const Field& field : Common::fields) {
    if (applies(*schema.layout, field.name)) other_names.push_back(field.name);
  }
  const auto wanted = schema.make();
  TRY(read_fields(arguments, filters, wanted.get(), {.other_names = other_names}));
  for (const Field& filter : filters) {
    if (!is_given(arguments, filter) || arguments[filter.name].text() == "") continue;
    conditions.push_back(is_number(filter.name, number_for(*filter.type, filter.in(wanted.get()))));
  }

  auto common = TRY(from_json<Common>(arguments, {.ignore_unknown = true}));
  TRY(check_order(common.from, common.to, "to"));
  if (common.from || common.to) {
    conditions.push_back(within_days(workspace, schema.field(schema.layout->dated_by), common));
  }
  return common;
}

}  // namespace

std::vector<Parameter> list_parameters(const EntitySchema& schema, const Type& own) {
  std::vector<Parameter> parameters;
  for (const Field& filter : filters_of(schema)) parameters.push_back({filter});
  parameters.append_range(parameters_of(own));
  for (Parameter common : parameters_of(type_of<Common>)) {
    if (common.field.name == "from" || common.field.name == "to") common.field.description = schema.layout->dated_by;
    if (applies(*schema.layout, common.field.name)) parameters.push_back(common);
  }
  return parameters;
}

Result<RawJson> list_page(Workspace& workspace, const EntitySchema& schema, JsonView arguments, const Type& own,
                          Conditions conditions) {
  const auto common = TRY(read_arguments(workspace, schema, arguments, own, conditions));
  const auto cursor = common.cursor ? parse_integer(common.cursor->text) : std::numeric_limits<Id>::max();
  if (!cursor) return fail(Code::invalid, "cursor: pass the nextCursor of the page before, or none");
  const auto has_words = trim(common.query).empty() ? nullptr : Words(workspace, schema).filter(common.query);
  const auto find = [&](Id before, std::size_t most) {
    std::vector<Id> ids;
    const auto collect = [&](Id id) {
      if (!has_words || has_words(id)) ids.push_back(id);
      return ids.size() <= most;
    };
    Sheet(workspace, schema).find(conditions, collect, before);
    return ids;
  };

  const auto limit = static_cast<std::size_t>(common.limit);
  auto ids = find(std::numeric_limits<Id>::max(), most_counted);
  const auto total = ids.size();
  if (common.cursor) ids = find(*cursor, limit);

  const UntypedEntities entities(workspace, schema);
  JsonWriter out(512 * std::min(limit, ids.size()));
  out.begin_object().key("items").begin_array();
  for (const Id id : std::span(ids).first(std::min(limit, ids.size()))) {
    const auto object = schema.make();
    if (!entities.get(id, object.get())) workspace.store.stop_at_damage(concat(schema.table->name, '/', id));
    entities.present(object.get(), Detail::in_list);
    write_shown(out, workspace, schema.type(), object.get(), schema.layout->left_out_of_lists);
  }
  out.end_array().member("total", std::min(total, most_counted));
  if (total > most_counted) out.member("totalIsCapped", true);
  out.key("nextCursor").raw(ids.size() > limit ? concat('"', ids[limit - 1], '"') : "null");
  return out.end_object().take_json();
}

}  // namespace portico::projects
