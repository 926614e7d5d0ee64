#include "worker/packs/projects/crm/lead.hpp"

#include <algorithm>
#include <utility>

#include "worker/identity/user.hpp"
#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/crm/draft.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/links.hpp"

namespace portico::projects {
namespace {

// An open lead's own chance of winning, or else its stage's.
std::int64_t percent_for(const Lead& lead) {
  constexpr std::int64_t by_stage[]{10, 20, 40, 60, 100, 0};
  const auto usual = by_stage[std::to_underlying(lead.stage)];
  return is_open(lead.stage) ? lead.probability.value_or(usual) : usual;
}

Result<> check_email(Workspace& workspace, const EntitySchema& schema, Relation& relation, const Relation* before) {
  if (relation.email.empty()) return {};
  relation.email = TRY(read_email(relation.email, "email"));
  if (before && before->email == relation.email) return {};
  const UntypedEntities others(workspace, schema);
  // The column ignores punctuation, which an address does not.
  for (const Id id : others.ids({is("email", relation.email)}, 20)) {
    const auto other = schema.make();
    if (!others.get(id, other.get()) || as<std::string>(schema.field("email").in(other.get())) != relation.email)
      continue;
    workspace.warnings.push_back(concat("the ", schema.table->name, ' ', id, " has the same email address"));
    break;
  }
  return {};
}

// Later today is let through, for a meeting that is logged as it begins.
Result<> check_is_past(Workspace& workspace, std::optional<Instant> time, std::string_view argument) {
  if (!time || *time < workspace.zone().reaches(workspace.today() + std::chrono::days(1))) return {};
  return fail(Code::invalid, argument, ": must not be in the future");
}

}  // namespace

Condition is_overdue(const Workspace& workspace) { return at_most("dueAt", workspace.store.now()); }

Result<> Lead::check(Workspace& workspace, const Lead* before) {
  if (trim(company).empty() && trim(contact_name).empty()) {
    return fail(Code::invalid, "company: is required, unless there is a contactName");
  }
  if (next_follow_up_at) TRY(check_year(std::chrono::floor<std::chrono::days>(*next_follow_up_at), "nextFollowUpAt"));
  TRY(check_email(workspace, entity_schema<Lead>, *this, before));
  if (before == nullptr && !owner_id && workspace.member_id != 0) owner_id = workspace.member_id;
  if (before == nullptr || before->stage != stage) {
    idle_since = workspace.store.now();
    closed_at = is_open(stage) ? std::nullopt : std::optional(idle_since);
    if (before && before->stage == Stage::lost && before->lost_reason == lost_reason) lost_reason.clear();
  }
  due_at = is_open(stage) ? next_follow_up_at : std::nullopt;
  weighted_value_cents = value_cents.transform([this](auto cents) { return (cents * percent_for(*this) + 50) / 100; });
  return {};
}

Result<> Lead::on_delete(Workspace& workspace) const {
  return release_links_to(workspace, entity_schema<Lead>, id, &entity_schema<EmailDraft>);
}

void Lead::present(Workspace& workspace, Detail) {
  overdue = Entities<Lead>(workspace).matches(id, {is_overdue(workspace)});
}

Result<> Activity::check(Workspace& workspace, const Activity*) {
  if (!occurred_at) occurred_at = workspace.store.now();
  return check_is_past(workspace, occurred_at, "occurredAt");
}

Result<> Activity::after_put(Workspace& workspace, const Activity*) const {
  const Entities<Lead> leads(workspace);
  auto lead = TRY(leads.load(lead_id, "leadId"));
  if (occurred_at <= lead.idle_since) return {};
  lead.idle_since = *occurred_at;
  return leads.put(lead);
}

Result<> Contact::check(Workspace& workspace, const Contact* before) {
  TRY(check_is_past(workspace, last_contact_at, "lastContactAt"));
  const Instant since = last_contact_at.value_or(before ? created_at : workspace.store.now());
  due_at = follow_up_days.transform([since](auto days) -> Instant { return since + std::chrono::days(days); });
  return check_email(workspace, entity_schema<Contact>, *this, before);
}

void Contact::present(Workspace& workspace, Detail) {
  overdue = Entities<Contact>(workspace).matches(id, {is_overdue(workspace)});
}

}  // namespace portico::projects
