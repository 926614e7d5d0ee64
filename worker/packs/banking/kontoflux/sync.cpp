#include "worker/packs/banking/kontoflux/sync.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/banking/kontoflux/deletions.hpp"
#include "worker/packs/banking/kontoflux/page.hpp"
#include "worker/packs/banking/kontoflux/rows.hpp"

namespace portico::banking::kontoflux {
namespace {

using namespace std::chrono_literals;

constexpr Duration interval = 1h;
constexpr Duration overlap = 24h;
constexpr Duration longest_pause = 6h;
// Pages of transactions share this many rows. So it shows when rows were deleted meanwhile, and others moved up.
constexpr std::int64_t shared_rows = 10;
// After this error the list is read from its start; after any other, the same page again.
constexpr Code list_has_shifted = Code::conflict;

std::int64_t page_size(List list) { return list == List::accounts ? 100 : 250; }
std::int64_t most_rows(List list) { return list == List::transactions ? 1'000'000 : 2'000; }

std::string target_of(const Connection& connection, const Progress& progress) {
  auto target = concat('/', name_of(progress.list), "?limit=", page_size(progress.list), "&offset=", progress.offset);
  if (progress.list != List::transactions) return target;
  target += "&sortBy=_id&order=asc";
  if (const auto time = connection.complete_until)
    target += "&importedAfter=" + percent_encode(to_text(*time - overlap));
  return target;
}

std::unexpected<Error> repeated_page(const Progress& progress) {
  return fail(Code::not_available, "Kontoflux repeated a page of ", name_of(progress.list), " at offset ",
              progress.offset);
}

// Moves past a page, and returns whether it was the list's last.
Result<bool> advance(Progress& progress, JsonView page) {
  const auto size = static_cast<std::int64_t>(page.size());
  const bool is_last = size < page_size(progress.list);
  if (progress.list != List::transactions) {
    const auto mark = static_cast<std::int64_t>(fingerprint(page.dump()));
    if (std::exchange(progress.mark, mark) == mark) return repeated_page(progress);
    progress.offset += size;
    return is_last;
  }
  std::vector<Id> ids;
  for (const JsonView row : page.items()) {
    if (const auto id = read_id(row)) ids.push_back(*id);
  }
  if (!std::ranges::is_sorted(ids)) return fail(Code::not_available, "Kontoflux did not list transactions in id order");
  if (progress.offset > 0 && (ids.empty() || ids.front() > progress.mark)) {
    return fail(list_has_shifted, "Kontoflux's transactions changed while they were read; reading them again");
  }
  if (is_last) return true;
  if (ids.empty() || ids.back() <= progress.mark) return repeated_page(progress);
  progress.mark = ids.back();
  progress.offset += size - shared_rows;
  return false;
}

// Returns when to go on.
Result<Instant> take_reply(const Context& context, Connection& connection, const OutboundReply& reply) {
  const Instant now = context.store.now();
  const auto page = TRY(read_reply(reply));
  const Progress before = connection.progress.value_or(Progress{now});
  if (!page.is_array()) return fail(Code::not_available, "Kontoflux's answer is not a list of ", name_of(before.list));
  if (before.offset > most_rows(before.list)) {
    return fail(Code::too_large, "Kontoflux lists more than ", most_rows(before.list), ' ', name_of(before.list));
  }
  Progress after = before;
  const bool is_last = TRY(advance(after, page));
  TRY(take_page(context, connection, before, page.items()));
  if (before.list == List::transactions && !connection.complete_until)
    note_deletions(context.store, connection, before.mark, page.items(), is_last);
  if (is_last && before.list == List::transactions) {
    connection.progress.reset();
    connection.last_error.reset();
    connection.complete_until = before.started_at;
    connection.last_success = now;
    return now + interval;
  }
  if (auto& error = connection.last_error; error && (is_last || after.offset > before.furthest)) error->in_a_row = 0;
  after.furthest = std::max(after.furthest, after.offset);
  if (is_last) after = {before.started_at, before.list == List::accounts ? List::categories : List::transactions};
  connection.progress = after;
  // A long sync takes many short wake-ups, each within the host's limits.
  constexpr std::int64_t rows_per_wake_up = 5'000;
  return after.offset / rows_per_wake_up == before.offset / rows_per_wake_up ? now : now + 1s;
}

// Keeps nothing of the run but its error.
JobAgain back_off(Store& store, Error error, std::optional<Instant> not_before) {
  store.roll_back();
  Connection connection = *load_single<Connection>(store);
  if (auto& progress = connection.progress; progress && error.code == list_has_shifted)
    progress->offset = progress->mark = 0;
  const auto failures = connection.last_error ? connection.last_error->in_a_row : 0;
  connection.last_error = Failure{store.now(), std::move(error.message), failures + 1, not_before};
  save_single(store, connection);
  const Instant due =
      store.now() + std::min<Duration>(1min * (1 << std::min<std::int64_t>(failures, 16)), longest_pause);
  return {std::max(due, not_before.value_or(due))};
}

Result<JobOutcome> run(Context& context, const Job&, const Resumption& resumption) {
  Store& store = context.store;
  Connection connection = *load_single<Connection>(store);
  if (!connection.is_connected()) return JobDone{};
  if (resumption.replies.empty()) {
    auto access = connection.access(context);
    if (!access) return back_off(store, std::move(access).error(), std::nullopt);
    return access->get(target_of(connection, connection.progress.value_or(Progress{})));
  }
  const OutboundReply& reply = resumption.replies.front();
  auto due = take_reply(context, connection, reply);
  if (!due) return back_off(store, std::move(due).error(), retry_time(reply, store.now()));
  save_single(store, connection);
  return JobAgain{*due};
}

}  // namespace

const JobKind sync_job{"kontoflux_sync", &run};

std::optional<Instant> next_sync(Store& store) {
  const auto jobs = Table<Job>(store).where("kind", sync_job.name);
  return jobs.empty() ? std::nullopt : std::optional(jobs.front().due);
}

void cancel_sync(Store& store) {
  const Table<Job> jobs(store);
  for (const Job& job : jobs.where("kind", sync_job.name)) jobs.erase(job.id);
}

}  // namespace portico::banking::kontoflux
