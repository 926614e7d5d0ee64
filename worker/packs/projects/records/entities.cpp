#include "worker/packs/projects/records/entities.hpp"

#include <utility>

#include "shared/store/table.hpp"
#include "worker/packs/projects/records/links.hpp"
#include "worker/packs/projects/records/words.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {

std::vector<Id> UntypedEntities::ids(const Conditions& conditions, std::size_t limit) const {
  std::vector<Id> found;
  Sheet(workspace_, schema_).find(conditions, [&](Id id) {
    if (found.size() < limit) found.push_back(id);
    return found.size() < limit;
  });
  return found;
}

std::int64_t UntypedEntities::count(const Conditions& conditions) const {
  std::int64_t found = 0;
  Sheet(workspace_, schema_).find(conditions, [&found](Id) { return ++found > 0; });
  return found;
}

Conditions UntypedEntities::visible(Conditions conditions) const {
  const auto reader = schema_.layout->reader;
  if (!reader.empty()) conditions.push_back({reader, workspace_.member_id, workspace_.member_id, true});
  return conditions;
}

std::vector<Hit> UntypedEntities::rank(std::string_view query, Conditions conditions, std::size_t limit) const {
  return rank_by_words(workspace_, schema_, query, visible(std::move(conditions)), limit);
}

bool UntypedEntities::get(Id id, void* object) const {
  return workspace_.holds(id) && UntypedTable(workspace_.store, *schema_.table).load(id, object);
}

Result<> UntypedEntities::load(Id id, std::string_view argument, void* object) const {
  const auto is_for_member = [&] {
    if (schema_.layout->reader.empty()) return true;
    const Field& reader = schema_.field(schema_.layout->reader);
    return number_for(*reader.type, reader.in(object)).value_or(workspace_.member_id) == workspace_.member_id;
  };
  if (get(id, object) && is_for_member()) return {};
  return no_such_record(argument, schema_.table->name, id);
}

Result<> UntypedEntities::write(void* object, bool checked) const {
  Entity& entity = schema_.entity_in(object);
  auto before = schema_.make();
  if (!get(entity.id, before.get())) before.reset();
  if (!before) entity.created_by = workspace_.member_id;
  if (checked) {
    TRY(check_links(workspace_, schema_.type(), object, before.get()));
    if (schema_.check) TRY(schema_.check(object, workspace_, before.get()));
  }

  const Sheet sheet(workspace_, schema_);
  if (!before) entity.id = TRY(sheet.next_id());
  TRY(UntypedTable(workspace_.store, *schema_.table).save(object, entity, before.get()));
  sheet.put(entity.id, object);
  TRY(Words(workspace_, schema_).put(entity.id, object, before.get()));
  return schema_.after_put ? schema_.after_put(object, workspace_, before.get()) : Result<>();
}

Result<> UntypedEntities::erase(Id id) const {
  const auto object = schema_.make();
  if (!get(id, object.get())) return {};
  if (schema_.on_delete) TRY(schema_.on_delete(object.get(), workspace_));
  UntypedTable(workspace_.store, *schema_.table).erase(object.get(), id);
  Sheet(workspace_, schema_).put(id, nullptr);
  TRY(Words(workspace_, schema_).put(id, nullptr, object.get()));
  return release_links_to(workspace_, schema_, id);
}

void UntypedEntities::present(void* object, Detail detail) const {
  if (schema_.present) schema_.present(object, workspace_, detail);
}

}  // namespace portico::projects
