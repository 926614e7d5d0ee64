#include "worker/packs/projects/pack.hpp"

#include "shared/store/table.hpp"
#include "worker/identity/organization.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/google/consent.hpp"

namespace portico::projects {
namespace {

constexpr const Area* areas[]{
    &organization_area, &tasks_area,  &sprints_area, &time_area,  &budgeting_area, &invoices_area, &crm_area,
    &knowledge_area,    &search_area, &files_area,   &goals_area, &google_area,    &calendar_area, &analytics_area,
};

// The demo has one organisation, whose only member is the owner.
Membership demo_membership(Store& store) { return Table<Membership>(store).list().front(); }

Result<> set_up_demo(Context& context) {
  Profile profile{.legal_name = "Studio Nordlicht GmbH",
                  .address = "Beispielstraße 1\n10115 Berlin",
                  .email = "rechnung@example.com",
                  .vat_id = "DE123456789",
                  .iban = "DE89370400440532013000"};
  return save_profile(context.store, demo_membership(context.store).organization_id, profile);
}

Result<> add_demo_data(Context& context) {
  const auto membership = demo_membership(context.store);
  Workspace workspace(context, membership.organization_id, membership.user_id);
  for (const Area* area : areas) {
    if (area->add_demo_data) TRY(area->add_demo_data(workspace));
  }
  return {};
}

Pack make_pack() {
  Pack made{.name = "projects",
            .set_up_demo = &set_up_demo,
            .add_demo_data = &add_demo_data,
            .serve = &serve_google_callback};
  for (const Area* area : areas) {
    made.toolsets.push_back({Door::projects, area->tools});
    made.toolsets.push_back({Door::console, area->actions});
    made.jobs.append_range(area->jobs);
  }
  return made;
}

}  // namespace

std::span<const EntitySchema* const> all_entities() {
  static const auto all = [] {
    std::vector<const EntitySchema*> entities;
    for (const Area* area : areas) entities.append_range(area->entities);
    return entities;
  }();
  return all;
}

const Pack& projects_pack() {
  static const Pack projects = make_pack();
  return projects;
}

}  // namespace portico::projects
