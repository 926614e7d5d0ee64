#include <algorithm>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/budgeting/expense.hpp"
#include "worker/packs/projects/budgeting/forecast.hpp"
#include "worker/packs/projects/budgeting/rates.hpp"
#include "worker/packs/projects/budgeting/retainer.hpp"
#include "worker/packs/projects/records/patch.hpp"

namespace portico::projects {
namespace {

constexpr Module area = budgeting_module;

// For the lists whose items are worked out together, in one pass over the time entries.
struct Paging {
  std::int64_t limit = 50;
  std::optional<Reference> cursor;

  static constexpr Field fields[]{field<&Paging::limit>("limit", "", {.min = 1, .max = 200}),
                                  field<&Paging::cursor>("cursor", "")};

  template <class T>
  Result<WholeList<T>> page_of(std::vector<T> all) const {
    const auto first = cursor ? parse_integer(cursor->text) : 0;
    if (first < 0) return fail(Code::invalid, "cursor: pass the nextCursor of the page before, or none");
    auto page = whole_list(std::move(all));
    page.items.erase(page.items.begin(),
                     page.items.begin() + static_cast<std::ptrdiff_t>(std::min(*first, page.total)));
    if (std::ssize(page.items) > limit) {
      page.items.resize(static_cast<std::size_t>(limit));
      page.next_cursor = {concat('"', *first + limit, '"')};
    }
    return page;
  }
};

struct ListBudgetOverview : Paging {
  using Base = Paging;
  std::optional<ProjectStatus> status;

  static constexpr About about =
      area.reads("list_budget_overview", Role::manager,
                 "See how much of its budget each project has used, the most used first, and which are over budget.");
  static constexpr Field fields[]{field<&ListBudgetOverview::status>("status", "By default all but archived.")};

  Result<WholeList<BudgetStanding>> run(Workspace& workspace) const {
    auto page =
        TRY(page_of(all_standings(workspace, status ? is("status", status) : !is("status", ProjectStatus::archived))));
    for (BudgetStanding& standing : page.items) {
      standing.project_name = TRY(Entities<Project>(workspace).load(standing.project_id)).name;
    }
    return page;
  }
};

struct GetProjectBudget : OfProject {
  using Base = OfProject;

  static constexpr About about = area.reads(
      "get_project_budget", Role::manager, "Get one project's budget, what is used and left, and its margin (profit).");

  Result<BudgetReport> run(Workspace& workspace) const { return BudgetReport::of(workspace, project_id); }
};

struct GetBudgetForecast : OfProject {
  using Base = OfProject;

  static constexpr About about =
      area.reads("get_budget_forecast", Role::manager,
                 "Forecast when a project's budget runs out, from the last 28 days' burn rate.");

  Result<BudgetForecast> run(Workspace& workspace) const { return BudgetForecast::of(workspace, project_id); }
};

struct ListRetainers : Paging {
  using Base = Paging;
  std::optional<Id> project_id;

  static constexpr About about =
      area.reads("list_retainers", Role::manager,
                 "List retainers with the hours used and left, and the periods still to be billed.");
  static constexpr Field fields[]{field<&ListRetainers::project_id>("projectId", "")};

  Result<WholeList<Retainer>> run(Workspace& workspace) const {
    const Entities<Retainer> retainers(workspace);
    const auto ids = TRY(page_of(retainers.ids(project_id ? Conditions{is("projectId", project_id)} : Conditions())));
    WholeList<Retainer> page{{}, ids.total, ids.next_cursor};
    for (const Id id : ids.items) page.items.push_back(TRY(retainers.load(id)));
    load_periods(workspace, page.items);
    for (Retainer& retainer : page.items) retainer.keep_periods_to_show(workspace.today());
    return page;
  }
};

constexpr Tool tools[]{
    workspace_tool<ListBudgetOverview>(),
    workspace_tool<GetProjectBudget>(),
    workspace_tool<GetBudgetForecast>(),
    entity_tool<Budget::set>(area.updates("set_project_budget", Role::manager,
                                          "Set or change a project's budget. A new one needs type and amount."),
                             [] { return setter_parameters(type_of<Budget>); }),

    workspace_tool<ListRetainers>(),
    entity_tool<Retainer::set>(
        area.updates("set_retainer", Role::manager,
                     "Set, change or end a project's retainer: a recurring fee with included hours. New terms start "
                     "next period."),
        [] { return setter_parameters(type_of<Retainer>); }),

    listing<Expense>(area.reads("list_expenses", Role::manager, "List projects' expenses (costs other than time).")),
    plain<Expense>(
        area.creates("create_expense", Role::manager, "Record a project's expense, such as travel or a licence.")),
    plain<Expense>(area.updates("update_expense", Role::manager, "Change an expense that is not yet invoiced.")),
    plain<Expense>(area.deletes("delete_expense", Role::manager, "Delete an expense that is not yet invoiced.")),

    listing<HourlyRate>(area.reads("list_hourly_rates", Role::manager, "List hourly billing and cost rates.")),
    entity_tool<HourlyRate::set>(
        area.updates("set_hourly_rate", Role::admin,
                     "Set the hourly rate for a project, a member, both or everyone. The most specific one wins."),
        [] { return parameters_of(type_of<HourlyRate>); }),
    plain<HourlyRate>(
        area.deletes("delete_hourly_rate", Role::admin, "Delete an hourly rate. Approved time keeps its frozen rate.")),
};

constexpr Tool actions[]{
    plain<Budget>(area.deletes("delete_budget", Role::manager, "Take away a project's budget, by the budget's id.")),
    plain<Retainer>(area.deletes("delete_retainer", Role::manager, "Delete a retainer of which no period is billed."))};

constexpr const EntitySchema* entities[]{&entity_schema<HourlyRate>, &entity_schema<Budget>, &entity_schema<Expense>,
                                         &entity_schema<Retainer>, &entity_schema<RetainerCharge>};

Result<> add_demo_data(Workspace& workspace) {
  TRY(Entities<HourlyRate>(workspace).add({.bill_cents = 11'000, .cost_cents = 6'500}));
  for (const Id project_id : Entities<Project>(workspace).ids({}, 1)) {
    TRY(Entities<Budget>(workspace).add({.project_id = project_id, .amount = 900'000}));
    TRY(Entities<Expense>(workspace).add(
        {.project_id = project_id, .description = "Stock photos", .net_cents = 14'900}));
  }
  return {};
}

}  // namespace

constexpr Area budgeting_area{
    .tools = tools, .actions = actions, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects
