#include "worker/packs/projects/sprints/proposal.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "shared/sort.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_named_omissions = 20;
// Only a task's record names its blockers, and reading records is what costs.
constexpr std::size_t most_reads = Sprint::most_tasks + 50;
constexpr int longest_chain = 30;

constexpr std::string_view explanations[]{
    "It has no estimate. Give it one, or pass defaultEstimateMinutes.",
    "It is assigned to somebody who is not in the sprint.",
    "It needs more time than its assignee, or anybody if it has none, has left.",
    "It waits for a task that is not done and cannot come first.",
    "The sprint has all the tasks that it takes, or too many blocked ones came before."};

struct Candidate {
  static constexpr std::int16_t anybody = -1;
  static constexpr std::int16_t outsider = -2;

  Id id;
  // 0 without an estimate.
  std::int32_t minutes;
  // The assignee's place among the sprint's members.
  std::int16_t seat;
  bool taken = false;
};

struct Backlog {
  // Newest first.
  std::vector<Candidate> candidates;
  // One number for each, so that the most pressing is the least; its low half is the complement of the position.
  std::vector<std::uint64_t> order;

  [[nodiscard]] Candidate& ranked(std::uint64_t rank) { return candidates[~static_cast<std::uint32_t>(rank)]; }
  [[nodiscard]] Candidate* find(Id id) {
    const auto found = std::ranges::lower_bound(candidates, id, std::greater(), &Candidate::id);
    return found != candidates.end() && found->id == id ? &*found : nullptr;
  }
};

std::uint64_t rank_of(Priority priority, std::optional<std::int64_t> due_day, std::size_t position) {
  constexpr std::int64_t days_before_1970 = 1 << 20;
  constexpr std::int64_t never = 1 << 23;
  const std::uint64_t calm = std::to_underlying(Priority::urgent) - std::to_underlying(priority);
  const auto day = static_cast<std::uint64_t>(due_day.value_or(never) + days_before_1970);
  return calm << 56U | day << 32U | ~static_cast<std::uint32_t>(position);
}

std::int16_t seat_of(const Scope& scope, std::optional<Id> assignee_id) {
  if (!assignee_id) return Candidate::anybody;
  const auto found = std::ranges::lower_bound(scope.members, *assignee_id, {}, &MemberLoad::member_id);
  if (found == scope.members.end() || found->member_id != assignee_id) return Candidate::outsider;
  return static_cast<std::int16_t>(found - scope.members.begin());
}

Backlog read_backlog(Workspace& workspace, const Scope& scope, std::optional<Id> project_id,
                     std::int64_t default_estimate) {
  Conditions conditions{is_empty("sprintId"), !is("status", TaskStatus::done)};
  std::vector<Id> resting;
  if (project_id) {
    conditions.push_back(is("projectId", project_id));
  } else {
    resting = Entities<Project>(workspace).ids({!is("status", ProjectStatus::active)});
  }

  Backlog backlog;
  Entities<Task>(workspace).scan(
      conditions, {"projectId", "priority", "dueDate", "estimateMinutes", "assigneeId"}, [&](const Sheet::Row& task) {
        if (std::ranges::binary_search(resting, task[0], std::greater())) return;
        backlog.order.push_back(rank_of(task.choice<Priority>(1), task.values[2], backlog.candidates.size()));
        backlog.candidates.push_back({task.id, static_cast<std::int32_t>(task.values[3].value_or(default_estimate)),
                                      seat_of(scope, task.values[4])});
      });
  sort_by(backlog.order);
  return backlog;
}

// The minutes that are left, to each member and to the team, which also bears the tasks that are nobody's.
class Room {
 public:
  explicit Room(const Scope& scope) : team_(scope.capacity_minutes() - scope.planned_minutes()) {
    for (const MemberLoad& member : scope.members) seats_.push_back(member.capacity_minutes - member.planned_minutes);
    find_freest();
  }

  [[nodiscard]] bool fits(const Candidate& task) const {
    return task.minutes <= team_ && !seats_.empty() && task.minutes <= seats_[seat_for(task)];
  }

  // Says whose it becomes.
  std::size_t take(const Candidate& task) {
    const auto seat = seat_for(task);
    seats_[seat] -= task.minutes;
    team_ -= task.minutes;
    find_freest();
    return seat;
  }

  [[nodiscard]] std::int64_t left_to(std::size_t seat) const { return seats_[seat]; }

 private:
  [[nodiscard]] std::size_t seat_for(const Candidate& task) const {
    return task.seat == Candidate::anybody ? freest_ : static_cast<std::size_t>(task.seat);
  }
  void find_freest() { freest_ = static_cast<std::size_t>(std::ranges::max_element(seats_) - seats_.begin()); }

  std::int64_t team_;
  std::vector<std::int64_t> seats_;
  std::size_t freest_ = 0;
};

class Planner {
 public:
  Planner(Workspace& workspace, const Sprint& sprint, const Scope& scope, Backlog& backlog)
      : tasks_(workspace),
        scope_(scope),
        backlog_(backlog),
        room_(scope),
        in_time_(Entities<Sprint>(workspace).ids(
            {!is("status", SprintStatus::completed), at_most("endDate", sprint.end_date)})) {}

  // Takes the task with all that it waits for, or nothing.
  [[nodiscard]] std::optional<Obstacle> offer(Candidate& candidate) {
    if (const auto obstacle = plain_obstacle(candidate)) return obstacle;
    const Room room_before = room_;
    const auto count_before = chosen_.size();
    const auto obstacle = take(candidate, std::nullopt, 0);
    if (obstacle) {
      room_ = room_before;
      for (; chosen_.size() > count_before; chosen_.pop_back()) backlog_.find(chosen_.back().task_id)->taken = false;
    }
    return obstacle;
  }

  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] std::vector<ProposedTask>& chosen() { return chosen_; }

 private:
  [[nodiscard]] std::optional<Obstacle> plain_obstacle(const Candidate& candidate) const {
    if (candidate.seat == Candidate::outsider) return Obstacle::assignee_not_in_sprint;
    if (candidate.minutes == 0) return Obstacle::no_estimate;
    if (!room_.fits(candidate)) return Obstacle::no_capacity;
    if (reads_ >= most_reads || scope_.items.size() + chosen_.size() >= Sprint::most_tasks) {
      return Obstacle::limit_reached;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Obstacle> take(Candidate& candidate, std::optional<Id> unblocks, int depth) {
    ++reads_;
    auto task = tasks_.get(candidate.id).value_or(Task());
    for (const Id id : task.blocked_by) {
      Candidate* blocker = backlog_.find(id);
      if (blocker ? blocker->taken : is_settled(id)) continue;
      if (!blocker || depth == longest_chain || plain_obstacle(*blocker) || take(*blocker, task.id, depth + 1)) {
        return Obstacle::blocked;
      }
    }
    if (!room_.fits(candidate)) return Obstacle::no_capacity;
    if (scope_.items.size() + chosen_.size() >= Sprint::most_tasks) return Obstacle::limit_reached;
    candidate.taken = true;
    chosen_.push_back({task.id, std::move(task.title), task.priority, task.due_date, candidate.minutes,
                       scope_.members[room_.take(candidate)].member_id, unblocks});
    return std::nullopt;
  }

  // Deleted, done, or in a sprint that ends no later than this one.
  [[nodiscard]] bool is_settled(Id blocker) const {
    return !tasks_.matches(blocker, {!is("status", TaskStatus::done)}) ||
           std::ranges::any_of(in_time_, [&](Id sprint) { return tasks_.matches(blocker, {is("sprintId", sprint)}); });
  }

  Entities<Task> tasks_;
  const Scope& scope_;
  Backlog& backlog_;
  Room room_;
  std::vector<Id> in_time_;
  std::vector<ProposedTask> chosen_;
  std::size_t reads_ = 0;
};

}  // namespace

Proposal propose(Workspace& workspace, const Sprint& sprint, std::optional<Id> project_id,
                 std::optional<std::int64_t> default_estimate) {
  const auto scope = Scope::now(workspace, sprint);
  auto backlog = read_backlog(workspace, scope, project_id, default_estimate.value_or(0));
  Planner planner(workspace, sprint, scope, backlog);
  Proposal proposal{.sprint_id = sprint.id,
                    .capacity_minutes = scope.capacity_minutes(),
                    .already_planned_minutes = scope.planned_minutes(),
                    .members = scope.members};

  std::int64_t omitted[std::size(explanations)]{};
  for (const auto rank : backlog.order) {
    Candidate& candidate = backlog.ranked(rank);
    const auto obstacle = candidate.taken ? std::nullopt : planner.offer(candidate);
    if (!obstacle) continue;
    ++omitted[std::to_underlying(*obstacle)];
    if (proposal.omitted.size() < most_named_omissions) {
      proposal.omitted.push_back({candidate.id, title_of_task(workspace, candidate.id).value_or(""), *obstacle});
    }
  }

  proposal.tasks = std::move(planner.chosen());
  for (const ProposedTask& task : proposal.tasks) proposal.suggested_minutes += task.estimate_minutes;
  for (std::size_t seat = 0; seat < proposal.members.size(); ++seat) {
    proposal.members[seat].planned_minutes = proposal.members[seat].capacity_minutes - planner.room().left_to(seat);
  }
  for (std::size_t at = 0; at < std::size(omitted); ++at) {
    if (omitted[at] == 0) continue;
    proposal.omitted_totals.push_back({static_cast<Obstacle>(at), std::string(explanations[at]), omitted[at]});
  }
  return proposal;
}

}  // namespace portico::projects
