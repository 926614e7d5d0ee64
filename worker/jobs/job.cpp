#include "worker/jobs/job.hpp"

#include <algorithm>
#include <utility>

#include "shared/bytes.hpp"
#include "shared/store/table.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

// Jobs have no unique field, so saving one cannot fail.
void save(Store& store, Job& job) { std::ignore = Table<Job>(store).save(job); }

std::optional<Job> first_job(Store& store) {
  auto jobs = Table<Job>(store).list({.index = "due", .limit = 1});
  return jobs.empty() ? std::nullopt : std::optional(std::move(jobs.front()));
}

// Safe before a commit: if that never comes, the wake-up is only too early.
void ask_for_wake_up(Store& store) {
  if (const auto job = first_job(store)) store.wake_by(job->due);
}

void count_attempt(Store& store, Job& job) {
  const std::chrono::minutes pause(std::int64_t{1} << std::min<std::int64_t>(job.attempts++, 11));
  job.due = store.now() + std::min<Duration>(pause, std::chrono::days(1));
  save(store, job);
  ask_for_wake_up(store);
  store.commit();
}

std::optional<Fetch> run(Context& context, Job& job, const Resumption& resumption) {
  Store& store = context.store;
  const JobKind* kind = context.catalogue.find_job(job.kind);
  Result<JobOutcome> outcome = JobDone{};
  if (kind && job.attempts <= kind->most_attempts) {
    outcome = kind->run(context, job, resumption);
  } else {
    store.host().log(concat("gave up on job ", job.id, " (", job.kind, ')'));
  }
  if (!outcome) {
    store.roll_back();
    store.host().log(concat("job ", job.id, " (", job.kind, ") failed: ", outcome.error().message));
    return std::nullopt;
  }

  std::optional<Fetch> fetch;
  if (auto* wanted = std::get_if<Fetch>(&*outcome)) {
    fetch = Fetch{std::move(wanted->requests), ByteWriter().signed_number(job.id).raw(wanted->state).take()};
  } else if (auto* again = std::get_if<JobAgain>(&*outcome)) {
    job.due = again->due;
    job.payload = std::move(again->payload);
    job.attempts = 0;
    save(store, job);
  } else {
    Table<Job>(store).erase(job.id);
  }
  store.commit();
  return fetch;
}

}  // namespace

void schedule(Store& store, const JobKind& kind, Instant due, std::string payload) {
  Job job{.kind = std::string(kind.name), .payload = std::move(payload), .due = due};
  save(store, job);
  ask_for_wake_up(store);
}

void schedule_once(Store& store, const JobKind& kind, Instant due) {
  if (Table<Job>(store).where("kind", kind.name).empty()) schedule(store, kind, due);
}

std::optional<Fetch> run_due_jobs(Context& context, const Resumption& resumption) {
  if (!resumption.replies.empty()) {
    ByteReader state(resumption.state);
    if (auto job = Table<Job>(context.store).get(state.signed_number())) {
      if (auto fetch = run(context, *job, {std::string(state.rest()), resumption.replies})) return fetch;
    }
  }
  // Requests wait while jobs run, so a backlog takes several wake-ups.
  constexpr int most_jobs_at_once = 50;
  for (int count = 0; count < most_jobs_at_once; ++count) {
    auto job = first_job(context.store);
    if (!job || job->due > context.store.now()) break;
    count_attempt(context.store, *job);
    if (auto fetch = run(context, *job, {})) return fetch;
  }
  // What was asked for during the run may be past by now.
  context.store.forget_wake_up();
  ask_for_wake_up(context.store);
  return std::nullopt;
}

}  // namespace portico
