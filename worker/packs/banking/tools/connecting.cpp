#include <algorithm>

#include "shared/store/single.hpp"
#include "worker/packs/banking/kontoflux/connection.hpp"
#include "worker/packs/banking/kontoflux/deletions.hpp"
#include "worker/packs/banking/kontoflux/sync.hpp"
#include "worker/packs/banking/tools/tools.hpp"

namespace portico::banking {
namespace kontoflux {
namespace {

struct Status : Connection {
  using Base = Connection;
  bool connected = false;
  std::optional<Instant> next_sync_at;

  static constexpr Field fields[]{computed<&Status::connected>("connected"),
                                  computed<&Status::next_sync_at>("nextSyncAt")};
};

Status status_of(Store& store) {
  const auto connection = load_single<Connection>(store);
  return {*connection, connection->is_connected(), next_sync(store)};
}

// Saves the connection, and syncs as soon as Kontoflux allows.
Status resume_sync(Store& store, const Connection& connection) {
  const Instant now = store.now();
  save_single(store, connection);
  cancel_sync(store);
  schedule(store, sync_job, std::max(now, connection.last_error.value_or(Failure{}).not_before.value_or(now)));
  return status_of(store);
}

struct Connect {
  std::string workspace;
  std::string key;
  std::string base_url{default_base_url};
  bool start_over = false;

  static constexpr About about{.name = "connect_kontoflux",
                               .summary =
                                   "Test a Kontoflux key, store it sealed, and sync every hour from now on. Call it "
                                   "again to replace the key.",
                               .scope = "transactions:write",
                               .effect = Effect::update,
                               .open_world = true};
  static constexpr Field fields[]{
      field<&Connect::workspace>("workspaceId", "The Kontoflux workspace.", {.required = true, .min = 1, .max = 100}),
      field<&Connect::key>("apiKey", "Its API key, which is never shown again.",
                           {.required = true, .min = 1, .max = 500}),
      field<&Connect::base_url>("baseUrl", "Where the API is: https, or http on loopback.", {.min = 1, .max = 200}),
      field<&Connect::start_over>("startOver",
                                  "Forget Kontoflux's ids, and recognise stored payments by their content.")};

  Result<ToolOutcome> run(Call& call) const {
    Access access{base_url, workspace, key};
    TRY(access.check());
    if (!call.resumption) return access.test_key();
    TRY(read_reply(call.resumption->replies.front()));

    const auto before = load_single<Connection>(call.store);
    if (start_over || before->workspace != access.workspace || before->base_url != access.base_url) {
      forget_connection(call.store);
    }
    Connection connection = *load_single<Connection>(call.store);
    TRY(connection.set_access(call, access));
    connection.last_error.reset();
    return to_json(resume_sync(call.store, connection));
  }
};

struct TestKey {
  static constexpr About about{.name = "check_kontoflux_key",
                               .summary = "Ask Kontoflux whether it still accepts the stored key.",
                               .scope = "transactions:write",
                               .effect = Effect::read,
                               .open_world = true};

  static Result<ToolOutcome> run(Call& call) {
    if (!call.resumption) return TRY(load_single<Connection>(call.store)->access(call)).test_key();
    TRY(read_reply(call.resumption->replies.front()));
    return RawJson{R"({"accepted":true})"};
  }
};

struct Disconnect {
  static constexpr About about{.name = "disconnect_kontoflux",
                               .summary = "Delete the stored key and stop syncing. The transactions stay.",
                               .scope = "transactions:write",
                               .effect = Effect::remove};

  static Result<Status> run(Call& call) {
    Connection connection = *load_single<Connection>(call.store);
    connection.sealed_key.clear();
    save_single(call.store, connection);
    cancel_sync(call.store);
    return status_of(call.store);
  }
};

struct SyncNow {
  bool full = false;

  static constexpr About about{.name = "sync_kontoflux",
                               .summary = "Start a sync now. It runs in the background; see get_kontoflux_status.",
                               .scope = "transactions:write",
                               .effect = Effect::update,
                               .open_world = true};
  static constexpr Field fields[]{field<&SyncNow::full>(
      "full", "Read all transactions again, to take in corrections and rejected rows, and to find deleted ones.")};

  Result<Status> run(Call& call) const {
    Connection connection = *load_single<Connection>(call.store);
    TRY(connection.access(call));
    if (full) {
      connection.progress.reset();
      connection.complete_until.reset();
      connection.rejected.clear();
      connection.more_rejected = false;
    }
    return resume_sync(call.store, connection);
  }
};

struct RemoveDeleted {
  static constexpr About about{.name = "remove_kontoflux_deletions",
                               .summary =
                                   "Remove the transactions that a full sync no longer found in Kontoflux; see "
                                   "get_kontoflux_status. Those that a bank file also has stay.",
                               .scope = "transactions:write",
                               .effect = Effect::remove};

  static Result<UndoSummary> run(Call& call) { return remove_deleted(call.store); }
};

struct GetStatus {
  static constexpr About about{.name = "get_kontoflux_status",
                               .summary = "Show the Kontoflux sync: its progress, last error and rejected rows.",
                               .scope = "transactions:read",
                               .effect = Effect::read};

  static Result<Status> run(Call& call) { return status_of(call.store); }
};

constexpr Tool actions[]{tool<Connect>(), tool<TestKey>(),       tool<Disconnect>(),
                         tool<SyncNow>(), tool<RemoveDeleted>(), tool<GetStatus>()};

}  // namespace
}  // namespace kontoflux

std::span<const Tool> kontoflux_actions() { return kontoflux::actions; }

}  // namespace portico::banking
