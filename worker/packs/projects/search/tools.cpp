#include <utility>

#include "shared/text/terms.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/knowledge/records.hpp"
#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/records/words.hpp"
#include "worker/packs/projects/search/embedding_job.hpp"
#include "worker/packs/projects/search/estimate.hpp"
#include "worker/packs/projects/search/search.hpp"
#include "worker/packs/projects/search/vectors.hpp"
#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t snippet_bytes = 200;

struct Finding : Match {
  using Base = Match;
  std::string title;
  std::string snippet;
  std::optional<std::string> category;
  std::optional<Id> project_id;
  std::optional<TaskStatus> status;
  std::optional<std::int64_t> estimate_minutes;

  static constexpr Field fields[]{
      computed<&Finding::title>("title"),       computed<&Finding::snippet>("snippet"),
      computed<&Finding::category>("category"), computed<&Finding::project_id>("projectId"),
      computed<&Finding::status>("status"),     computed<&Finding::estimate_minutes>("estimateMinutes")};
};

struct Findings {
  SearchMethod method = SearchMethod::lexical;
  std::vector<Finding> items;

  static constexpr Field fields[]{computed<&Findings::method>("method"), computed<&Findings::items>("items")};
};

struct SearchKb {
  std::string query;
  std::string category;
  std::int64_t limit = 10;

  static constexpr About about = calling_outside(knowledge_module.reads(
      "search_kb", Role::viewer,
      "Search the knowledge base (wiki) for a topic, process or how-to question. The best articles come first."));
  static constexpr Field fields[]{field<&SearchKb::query>("query", "", {.required = true, .min = 1}),
                                  field<&SearchKb::category>("category", ""),
                                  field<&SearchKb::limit>("limit", "", {.min = 1, .max = 25})};
  static constexpr auto& record = settle_model_call;

  Result<ToolOutcome> run(Workspace& workspace) const {
    const Search search{entity_schema<KbItem>, query, query};
    if (auto fetch = search.prepare(workspace)) return *std::move(fetch);
    const auto conditions = category.empty() ? Conditions() : Conditions{is("category", category)};
    const auto [method, best] = search.run(workspace, conditions, limit);
    const auto terms = telling_terms_of(query);
    Findings findings{method};
    for (const Match& match : best) {
      const auto item = TRY(Entities<KbItem>(workspace).load(match.id));
      findings.items.push_back({match, item.title, snippet(item.body, terms, snippet_bytes), item.category});
    }
    return show(workspace, findings);
  }
};

// A stored task, or one that is only described.
struct Likeness {
  std::optional<Id> task_id;
  std::string query;
  std::optional<Id> project_id;

  static constexpr Field fields[]{field<&Likeness::task_id>("taskId", ""),
                                  field<&Likeness::query>("query", "Describes the work, in place of taskId."),
                                  field<&Likeness::project_id>("projectId", "")};

  [[nodiscard]] Result<Task> task(Workspace& workspace) const {
    if (task_id.has_value() == !trim(query).empty()) return fail(Code::invalid, "query: give either this or taskId");
    return task_id ? Entities<Task>(workspace).load(*task_id, "taskId") : Task{.title = query};
  }
};

// A description would water down a title that says enough.
Search search_for(const Task& task) {
  const auto& schema = entity_schema<Task>;
  auto words = searched_text(schema, &task).headings;
  auto meaning = text_to_embed(schema, &task);
  return {schema, telling_terms_of(words).size() < 2 ? meaning : std::move(words), meaning};
}

struct FindSimilarTasks : Likeness {
  using Base = Likeness;
  std::int64_t limit = 10;

  static constexpr About about = calling_outside(
      tasks_module.reads("find_similar_tasks", Role::viewer,
                         "Find tasks like a given one or a description, such as duplicates or earlier work."));
  static constexpr Field fields[]{field<&FindSimilarTasks::limit>("limit", "", {.min = 1, .max = 25})};
  static constexpr auto& record = settle_model_call;

  Result<ToolOutcome> run(Workspace& workspace) const {
    const auto search = search_for(TRY(task(workspace)));
    if (auto fetch = search.prepare(workspace)) return *std::move(fetch);
    const auto conditions = project_id ? Conditions{is("projectId", *project_id)} : Conditions();
    const auto [method, best] = search.run(workspace, conditions, limit + 1);
    const auto terms = telling_terms_of(search.words);
    Findings findings{method};
    for (const Match& match : best) {
      if (match.id == task_id || std::ssize(findings.items) == limit) continue;
      const auto other = TRY(Entities<Task>(workspace).load(match.id));
      findings.items.push_back({match, other.title, snippet(other.description, terms, snippet_bytes), std::nullopt,
                                other.project_id, other.status, other.estimate_minutes});
    }
    return show(workspace, findings);
  }
};

struct EstimateTaskEffort : Likeness {
  using Base = Likeness;

  static constexpr About about = calling_outside(
      tasks_module.reads("estimate_task_effort", Role::member,
                         "Estimate how long a task will take, from the time logged on similar finished ones."));
  static constexpr auto& record = settle_model_call;

  Result<ToolOutcome> run(Workspace& workspace) const {
    const auto sought = TRY(task(workspace));
    const auto search = search_for(sought);
    if (auto fetch = search.prepare(workspace)) return *std::move(fetch);
    return show(workspace, estimate_effort(workspace, search, task_id, project_id ? project_id : sought.project_id));
  }
};

constexpr Tool tools[]{workspace_tool<SearchKb>(), workspace_tool<FindSimilarTasks>(),
                       workspace_tool<EstimateTaskEffort>()};

constexpr const JobKind* jobs[]{&embedding_job};

}  // namespace

constexpr Area search_area{.tools = tools, .jobs = jobs};

}  // namespace portico::projects
