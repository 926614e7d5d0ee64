#include "worker/packs/projects/crm/reports.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "worker/packs/projects/crm/lead.hpp"
#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/show.hpp"
#include "worker/packs/projects/week.hpp"

namespace portico::projects {
namespace {

constexpr std::chrono::days idle_after(14);
constexpr std::size_t most_named = 10;

Condition is_open_lead() { return at_most("stage", Stage::proposal); }

struct Totals {
  std::int64_t count = 0;
  std::int64_t value_cents = 0;
  std::int64_t weighted_value_cents = 0;

  static constexpr Field fields[]{computed<&Totals::count>("count"), computed<&Totals::value_cents>("valueCents"),
                                  computed<&Totals::weighted_value_cents>("weightedValueCents")};
};

struct StageTotals : Totals {
  using Base = Totals;
  Stage stage = Stage::fresh;

  static constexpr Field fields[]{computed<&StageTotals::stage>("stage")};
};

struct NamedLead {
  Id id = 0;
  std::string name;
  Stage stage = Stage::fresh;
  std::optional<Id> owner_id;
  std::optional<std::int64_t> weighted_value_cents;
  std::optional<std::string> next_follow_up_at;
  Instant idle_since;

  static constexpr Field fields[]{computed<&NamedLead::id>("id"),
                                  computed<&NamedLead::name>("name"),
                                  computed<&NamedLead::stage>("stage"),
                                  computed<&NamedLead::owner_id>("ownerId"),
                                  computed<&NamedLead::weighted_value_cents>("weightedValueCents"),
                                  computed<&NamedLead::next_follow_up_at>("nextFollowUpAt"),
                                  computed<&NamedLead::idle_since>("idleSince")};
};

// The totals are of all its leads, and the weightiest are named.
struct LeadGroup : Totals {
  using Base = Totals;
  std::vector<NamedLead> leads;

  static constexpr Field fields[]{computed<&LeadGroup::leads>("leads")};
};

LeadGroup group_of(Workspace& workspace, const Conditions& conditions, std::size_t named = most_named) {
  const Entities<Lead> leads(workspace);
  LeadGroup group;
  std::vector<std::pair<std::int64_t, Id>> best;
  leads.scan(conditions, {"valueCents", "weightedValueCents"}, [&](const Sheet::Row& row) {
    ++group.count;
    group.value_cents += row[0];
    group.weighted_value_cents += row[1];
    if (best.size() == named && (named == 0 || row[1] <= best.back().first)) return;
    const std::pair entry(row[1], row.id);
    best.insert(std::ranges::upper_bound(best, entry, std::greater()), entry);
    if (best.size() > named) best.pop_back();
  });
  for (const auto& [weight, id] : best) {
    const auto lead = leads.get(id).value_or(Lead{});
    const auto follow_up = lead.next_follow_up_at.transform([&](Instant at) { return workspace.zone().to_text(at); });
    group.leads.push_back(
        {id, lead.name(), lead.stage, lead.owner_id, lead.weighted_value_cents, follow_up, lead.idle_since});
  }
  return group;
}

struct Dashboard {
  std::string currency;
  std::vector<StageTotals> stages;
  Totals open;
  RawJson win_rate_percent{"null"};
  LeadGroup overdue;
  LeadGroup idle;

  static constexpr Field fields[]{
      computed<&Dashboard::currency>("currency"), computed<&Dashboard::stages>("stages"),
      computed<&Dashboard::open>("open"),         computed<&Dashboard::win_rate_percent>("winRatePercent"),
      computed<&Dashboard::overdue>("overdue"),   computed<&Dashboard::idle>("idle")};
};

struct Briefing {
  std::string week;
  std::string text;
  Writer method = Writer::pattern;
  bool ai_generated = false;
  std::optional<std::string> label;
  std::string currency;
  LeadGroup fresh;
  LeadGroup won;
  LeadGroup lost;
  LeadGroup overdue;
  LeadGroup top;

  static constexpr Field fields[]{
      computed<&Briefing::week>("week"),     computed<&Briefing::text>("text"),
      computed<&Briefing::method>("method"), computed<&Briefing::ai_generated>("aiGenerated"),
      computed<&Briefing::label>("label"),   computed<&Briefing::currency>("currency"),
      computed<&Briefing::fresh>("new"),     computed<&Briefing::won>("won"),
      computed<&Briefing::lost>("lost"),     computed<&Briefing::overdue>("overdue"),
      computed<&Briefing::top>("top")};
};

// Names and counts; the amounts stay in their fields.
std::string template_text(const Briefing& briefing, Language language) {
  const std::pair<Phrase, const LeadGroup&> lines[]{
      {{"Neue Leads", "New leads"}, briefing.fresh},
      {{"Gewonnen", "Won"}, briefing.won},
      {{"Verloren", "Lost"}, briefing.lost},
      {{"Heute überfällig", "Overdue today"}, briefing.overdue},
      {{"Heute offen, die wichtigsten zuerst", "Open today, the most important first"}, briefing.top}};
  auto text = concat(Phrase{"Vertrieb in der Woche ", "Sales in the week "}.in(language), briefing.week);
  for (const auto& [heading, group] : lines) {
    std::vector<std::string_view> names;
    names.reserve(group.leads.size() + 1);
    for (const NamedLead& lead : group.leads) names.emplace_back(lead.name);
    if (std::ssize(names) < group.count) names.emplace_back("…");
    text += concat('\n', heading.in(language), ": ", group.count);
    if (!names.empty()) text += concat(" (", join(names, ", "), ')');
  }
  return text;
}

Brief brief_for(const Workspace& workspace, const Briefing& briefing, Language language) {
  Workspace as_member = workspace;
  as_member.role = Role::member;
  return {concat("Write a sales team's weekly briefing in ", language_name.in(language),
                 ", as plain text of at most 200 words: what happened, and what to do next. Today is ",
                 to_text(workspace.today()), '.'),
          show(as_member, briefing)};
}

}  // namespace

RawJson lead_dashboard(Workspace& workspace, std::optional<Id> owner_id) {
  const auto group = [&](Conditions conditions, std::size_t named) {
    if (owner_id) conditions.push_back(is("ownerId", *owner_id));
    return group_of(workspace, conditions, named);
  };
  Dashboard dashboard{
      .currency = workspace.profile().currency,
      .open = group({is_open_lead()}, 0),
      .overdue = group({is_overdue(workspace)}, most_named),
      .idle = group({is_open_lead(), at_most("idleSince", Instant(workspace.store.now() - idle_after))}, most_named)};
  for (std::size_t position = 0; position < choices(Stage{}).size(); ++position) {
    const auto stage = static_cast<Stage>(position);
    dashboard.stages.push_back({group({is("stage", stage)}, 0), stage});
  }
  const auto won = dashboard.stages[std::to_underlying(Stage::won)].count;
  const auto closed = won + dashboard.stages[std::to_underlying(Stage::lost)].count;
  if (closed > 0) dashboard.win_rate_percent = {concat((100 * won + closed / 2) / closed)};
  return show(workspace, dashboard);
}

ToolOutcome weekly_briefing(Workspace& workspace, Date monday, Language language) {
  const auto in_week = [monday, zone = workspace.zone()](std::string_view column) {
    return between(column, zone.reaches(monday), Instant(zone.reaches(monday + std::chrono::weeks(1)) - Duration(1)));
  };
  Briefing briefing{.week = week_of(monday),
                    .currency = workspace.profile().currency,
                    .fresh = group_of(workspace, {in_week("createdAt")}),
                    .won = group_of(workspace, {is("stage", Stage::won), in_week("closedAt")}),
                    .lost = group_of(workspace, {is("stage", Stage::lost), in_week("closedAt")}),
                    .overdue = group_of(workspace, {is_overdue(workspace)}),
                    .top = group_of(workspace, {is_open_lead()}, 3)};
  briefing.text = template_text(briefing, language);

  const auto brief = brief_for(workspace, briefing, language);
  if (auto fetch = brief.ask(workspace)) return *std::move(fetch);
  if (auto text = brief.answer(workspace)) {
    briefing.text = *std::move(text);
    briefing.method = Writer::model;
    briefing.ai_generated = true;
    briefing.label = ai_label;
  }
  return show(workspace, briefing);
}

}  // namespace portico::projects
