#include "worker/packs/projects/search/estimate.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/tasks/task.hpp"
#include "worker/packs/projects/time/task_totals.hpp"

namespace portico::projects {
namespace {

constexpr std::int64_t most_candidates = 500;
constexpr std::size_t most_precedents = 5;
constexpr std::size_t fewest_precedents = 3;
constexpr std::int64_t least_score = 25;

void use_precedents(Estimate& estimate) {
  std::vector<std::pair<std::int64_t, std::int64_t>> by_time;
  std::int64_t total_weight = 0;
  for (const Precedent& task : estimate.similar_tasks) {
    by_time.emplace_back(task.actual_minutes, task.score);
    total_weight += task.score;
  }
  std::ranges::sort(by_time);
  auto median = by_time.begin();
  auto weight = median->second;
  while (2 * weight < total_weight) weight += (++median)->second;
  // Where the weights balance exactly, the median lies between two.
  const auto upper = 2 * weight == total_weight ? median + 1 : median;

  estimate.minutes = {concat((median->first + upper->first + 1) / 2)};
  estimate.lowest_minutes = by_time.front().first;
  estimate.highest_minutes = by_time.back().first;
  const bool agree = by_time.size() == most_precedents && by_time.back().first <= 2 * by_time.front().first;
  estimate.confidence = agree ? Certainty::high : Certainty::medium;
  estimate.basis = Basis::similar_tasks;
  estimate.sample_size = std::ssize(by_time);
}

void use_median(Estimate& estimate, std::vector<std::int64_t> minutes, Basis basis) {
  if (minutes.empty()) {
    estimate.reason = concat("too few similar tasks, and no finished task of the ",
                             basis == Basis::project_median ? "project" : "organisation", " has logged time");
    return;
  }
  const auto upper = minutes.begin() + std::ssize(minutes) / 2;
  std::ranges::nth_element(minutes, upper);
  const auto lower = minutes.size() % 2 == 0 ? *std::max_element(minutes.begin(), upper) : *upper;
  estimate.minutes = {concat((lower + *upper + 1) / 2)};
  estimate.lowest_minutes = std::ranges::min(minutes);
  estimate.highest_minutes = std::ranges::max(minutes);
  estimate.confidence = Certainty::low;
  estimate.reason = concat("fewer than ", fewest_precedents, " similar finished tasks have logged time");
  estimate.basis = basis;
  estimate.sample_size = std::ssize(minutes);
}

}  // namespace

Estimate estimate_effort(Workspace& workspace, const Search& search, std::optional<Id> task_id,
                         std::optional<Id> project_id) {
  const Entities<Task> tasks(workspace);
  auto logged_on = [totals = TaskTotals(workspace), task_id, tracks_time = workspace.has_module(time_module.name)](
                       Id id) mutable { return tracks_time && id != task_id ? totals.of(id) : 0; };
  Conditions finished{is("status", TaskStatus::done)};
  const auto matches = search.run(workspace, finished, most_candidates);
  Estimate estimate{.method = matches.method};
  for (const Match& match : matches.best) {
    if (match.score < least_score || estimate.similar_tasks.size() == most_precedents) break;
    const auto logged = logged_on(match.id);
    if (logged == 0) continue;
    estimate.similar_tasks.push_back({match, tasks.get(match.id).value_or(Task{}).title, logged});
  }
  if (estimate.similar_tasks.size() >= fewest_precedents) {
    use_precedents(estimate);
    return estimate;
  }

  if (project_id) finished.push_back(is("projectId", *project_id));
  std::vector<std::int64_t> minutes;
  tasks.scan(finished, {}, [&](const Sheet::Row& task) {
    if (const auto logged = logged_on(task.id); logged > 0) minutes.push_back(logged);
  });
  use_median(estimate, std::move(minutes), project_id ? Basis::project_median : Basis::organization_median);
  return estimate;
}

}  // namespace portico::projects
