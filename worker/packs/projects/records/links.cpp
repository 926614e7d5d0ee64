#include "worker/packs/projects/records/links.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "shared/store/table.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr std::pair<std::string_view, std::string_view> targets[]{
    {"assigneeId", member_target},
    {"memberId", member_target},
    {"memberIds", member_target},
    {"ownerId", member_target},
    {"blockedBy", "task"},
    {"parentId", "task"},
    {"taskId", "task"},
    {"taskIds", "task"},
    {"projectId", "project"},
    {"milestoneId", "milestone"},
    {"sprintId", "sprint"},
    {"nextSprintId", "sprint"},
    {"leadId", "lead"},
    {"invoiceId", "invoice"},
    {"correctsId", "invoice"},
    {"retainerId", "retainer"},
    {"receiptId", "receipt"},
    {"fileId", "file"},
    {"folderId", "folder"},
    {"kpiId", "kpi"},
};

// One transaction waits in memory.
constexpr std::size_t most_dependants = 5000;

using Link = std::pair<std::string_view, Id>;

void collect_links(std::vector<Link>& links, std::string_view name, const Type& type, const void* value) {
  if (type.kind == Kind::integer && !link_target(name).empty()) links.emplace_back(name, as<Id>(value));
  for (const Field& field : type.fields) {
    if (field.rules.access == Access::given) collect_links(links, field.name, *field.type, field.in(value));
  }
  for (std::size_t at = 0; type.element && at < type.size(value); ++at) {
    collect_links(links, name, *type.element, type.at(value, at));
  }
}

Result<> check_link(const Workspace& workspace, const Link& link) {
  const auto& [name, id] = link;
  const auto target = link_target(name);
  if (target == member_target) return workspace.check_member(id, name);
  for (const EntitySchema* schema : all_entities()) {
    if (schema->table->name == target && Sheet(workspace, *schema).matches(id)) return {};
  }
  return no_such_record(name, target, id);
}

Result<> release(Workspace& workspace, const EntitySchema& holder, const Field& link, std::string_view target, Id id,
                 bool take_along) {
  const UntypedEntities holders(workspace, holder);
  const auto ids = holders.ids({is(link.name, id)}, most_dependants + 1);
  if (ids.empty()) return {};
  if (holder.layout->is_evidence) {
    return fail(Code::conflict, "the ", noun_for(target), ' ', id, " is part of the ", noun_for(holder.table->name),
                ' ', ids.front(), ", and so cannot be deleted; archive or close it");
  }
  if (ids.size() > most_dependants) {
    return fail(Code::too_large, "more than ", most_dependants, " records depend on the ", noun_for(target), ' ', id,
                "; archive it");
  }
  for (const Id dependant : ids) {
    const auto object = holder.make();
    // An earlier one may have taken it along.
    if (!holders.get(dependant, object.get())) continue;
    if (link.type->kind == Kind::optional && !take_along) {
      link.type->clear(link.in(object.get()));
      TRY(holders.put(object.get()));
    } else {
      TRY(holders.erase(dependant));
    }
  }
  return {};
}

}  // namespace

std::string_view link_target(std::string_view field) {
  const auto* found = std::ranges::find(targets, field, &std::pair<std::string_view, std::string_view>::first);
  return found == std::end(targets) ? "" : found->second;
}

Result<> check_links(const Workspace& workspace, const Type& type, const void* value, const void* before) {
  std::vector<Link> known;
  if (before) collect_links(known, "", type, before);
  std::vector<Link> links;
  collect_links(links, "", type, value);
  for (const Link& link : links) {
    if (std::ranges::contains(known, link)) continue;
    TRY(check_link(workspace, link));
    known.push_back(link);
  }
  return {};
}

Result<> release_links_to(Workspace& workspace, const EntitySchema& schema, Id id, const EntitySchema* taken_along) {
  // Evidence first, so that a refusal comes before any work and names the record that was asked for.
  for (const bool evidence : {true, false}) {
    for (const EntitySchema* holder : all_entities()) {
      for (const auto column : holder->layout->columns) {
        if (holder->layout->is_evidence != evidence || link_target(column) != schema.table->name) continue;
        TRY(release(workspace, *holder, holder->field(column), schema.table->name, id, holder == taken_along));
      }
    }
  }
  return {};
}

}  // namespace portico::projects
