#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "shared/step.hpp"
#include "shared/store/record.hpp"
#include "worker/services/context.hpp"

// Work that is stored, and so survives eviction and is tried again.
namespace portico {

struct Job : Record {
  using Base = Record;
  std::string kind;
  std::string payload;
  Instant due;
  // Counted before each run, so that a job that traps cannot repeat for ever.
  std::int64_t attempts = 0;

  static constexpr std::string_view table = "job";
  static constexpr Field fields[]{computed<&Job::kind>("kind"), computed<&Job::payload>("payload"),
                                  computed<&Job::due>("due"), computed<&Job::attempts>("attempts")};
  static constexpr Index indexes[]{{.fields = {"due"}}, {.fields = {"kind"}}};
};

struct JobDone {};

// The run succeeded, and there is more to do later.
struct JobAgain {
  Instant due;
  std::string payload;
};

// After a Fetch the job runs again at once, with the replies.
using JobOutcome = std::variant<JobDone, JobAgain, Fetch>;

struct JobKind {
  std::string_view name;
  // One transaction. After an error or a trap it is tried again, from one minute to a day later.
  Result<JobOutcome> (*run)(Context& context, const Job& job, const Resumption& resumption);
  std::int64_t most_attempts = 12;
};

void schedule(Store& store, const JobKind& kind, Instant due, std::string payload = {});

// Does nothing if a job of that kind is already waiting.
void schedule_once(Store& store, const JobKind& kind, Instant due);

// Runs what is due, and asks the host for the next wake-up.
[[nodiscard]] std::optional<Fetch> run_due_jobs(Context& context, const Resumption& resumption);

}  // namespace portico
