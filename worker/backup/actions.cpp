#include "worker/backup/actions.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "shared/bytes.hpp"
#include "shared/crypto.hpp"
#include "shared/store/block.hpp"
#include "shared/store/migration.hpp"
#include "shared/store/single.hpp"
#include "worker/audit/log.hpp"
#include "worker/backup/file.hpp"
#include "worker/backup/replace.hpp"
#include "worker/backup/snapshot.hpp"
#include "worker/backup/standing.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/user.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico::backup {
namespace {

constexpr std::chrono::hours patience(1);
// In case the answer with an export's last part is lost.
constexpr std::chrono::minutes afterglow(2);
constexpr std::size_t part_bytes = std::size_t{1024} * 1024;
constexpr std::string_view scope = "backup";
constexpr Rules passphrase_rules{.required = true, .min = 12};

// A backup holds everything, and a restore changes everything.
Result<> check_is_owner(const Call& call) {
  if (!call.caller.rights.is_everything()) return fail(Code::forbidden, "only an owner exports or restores the tenant");
  return check_is_not_support(call);
}

// What the tenant knows of its own past. It is in no backup, and no restore changes it back.
struct History {
  // As in its backups' labels. Empty until the first export.
  std::string origin;
  std::int64_t last_transfer_id = 0;
  // When the backup was made with which it last came from another tenant.
  std::optional<Instant> moved_as_of;

  static constexpr std::string_view key = "backup/history";
  static constexpr Field fields[]{secret<&History::origin>("origin"),
                                  secret<&History::last_transfer_id>("lastTransferId"),
                                  secret<&History::moved_as_of>("movedAsOf")};
};

// Whether the file is an earlier state of this tenant, which then knows better who may come in. A later backup of the
// tenant that it came from is not: that is the real move after a rehearsal.
bool is_own_past(const Call& call, const Label& label) {
  // After PORTICO_SECRET was lost, only the history can tell.
  if (const auto secret = tenant_secret(call); secret && !equal_secrets(*secret, label.tenant_secret)) return false;
  const auto history = load_single<History>(call.store);
  return label.origin == history->origin || label.exported_at <= history->moved_as_of;
}

// It ends any other.
Transfer begin(Call& call, Phase phase, std::string_view key) {
  schedule(call.store, sweep_job, call.store.now() + patience);
  auto history = *load_single<History>(call.store);
  const auto id = ++history.last_transfer_id;
  save_single(call.store, history);
  return {.phase = phase, .id = id, .sealed_key = seal(call.store.host(), call.deployment.secret, Transfer::key, key)};
}

void save(Store& store, Transfer& transfer, Duration lifetime = patience) {
  transfer.expires_at = store.now() + lifetime;
  save_single(store, transfer);
}

struct Resumed {
  Transfer transfer;
  std::string key;
};

Result<Resumed> resume(const Call& call, std::int64_t id, std::initializer_list<Phase> phases) {
  TRY(check_is_owner(call));
  const auto transfer = find_single<Transfer>(call.store);
  auto key = transfer ? unseal(call.deployment.secret, Transfer::key, transfer->sealed_key) : std::nullopt;
  if (!key || transfer->id != id) {
    return fail(Code::conflict, "transferId: it has ended, was left for an hour, or gave way to another; begin again");
  }
  if (!std::ranges::contains(phases, transfer->phase)) {
    return fail(Code::conflict, "transferId: it is still ", name_of(transfer->phase));
  }
  return Resumed{*transfer, *std::move(key)};
}

struct Begun {
  std::int64_t transfer_id = 0;
  Instant exported_at;
  std::optional<std::string> first_part;

  static constexpr Field fields[]{computed<&Begun::transfer_id>("transferId"),
                                  computed<&Begun::exported_at>("exportedAt"),
                                  computed<&Begun::first_part>("firstPart")};
};

struct BeginExport {
  std::string passphrase;

  static constexpr About about{.name = "begin_export",
                               .summary =
                                   "Begin a backup of the tenant as it is now. The file is firstPart (in base64), and "
                                   "then the parts from read_export.",
                               .scope = scope,
                               .effect = Effect::create};
  static constexpr Field fields[]{
      field<&BeginExport::passphrase>("passphrase", "Nobody can read the backup without it.", passphrase_rules)};

  Result<Begun> run(Call& call) const {
    TRY(check_is_owner(call));
    call.audit.flush();
    auto history = *load_single<History>(call.store);
    if (history.origin.empty()) history.origin = random_secret(call.store.host());
    save_single(call.store, history);
    const Label label{newest_format(call.catalogue.migrations()), call.store.now(), TRY(tenant_secret(call)),
                      history.origin};
    const auto [key, bytes] = seal_first_part(call.store.host(), passphrase, label);
    auto transfer = begin(call, Phase::exporting, key);
    save(call.store, transfer);
    return Begun{transfer.id, label.exported_at, to_base64(bytes)};
  }
};

struct OfTransfer {
  std::int64_t transfer_id = 0;

  static constexpr Field fields[]{
      field<&OfTransfer::transfer_id>("transferId", "From begin_export or begin_restore.", {.required = true})};
};

struct ReadExport : OfTransfer {
  using Base = OfTransfer;
  std::int64_t part = 0;

  static constexpr About about{.name = "read_export",
                               .summary = "Download the next part of a backup. Its fifth byte is 1 if it is the last.",
                               .scope = scope,
                               .effect = Effect::read};
  static constexpr Field fields[]{
      field<&ReadExport::part>("part", "From 1 up. The one before can be repeated.", {.required = true, .min = 1})};

  Result<Download> run(Call& call) const {
    auto [transfer, key] = TRY(resume(call, transfer_id, {Phase::exporting}));
    if (part == transfer.next_part - 1) {
      transfer.cursor = transfer.last_cursor;
    } else if (transfer.cursor == end_of_keys) {
      return fail(Code::conflict, "part: the last one was ", transfer.next_part - 1);
    } else if (part != transfer.next_part) {
      return fail(Code::conflict, "part: the next one is ", transfer.next_part);
    }
    SnapshotReader snapshot(call.store.host(), transfer);
    ByteWriter rows;
    auto row = snapshot.next();
    for (; row && rows.bytes().size() < part_bytes; row = snapshot.next()) rows.text(row->key).text(row->value);

    transfer.next_part = part + 1;
    transfer.last_cursor = std::exchange(transfer.cursor, row ? row->key : std::string(end_of_keys));
    save(call.store, transfer, row ? patience : afterglow);
    if (!row) schedule(call.store, sweep_job, transfer.expires_at);
    return Download{concat("part-", part), "application/octet-stream",
                    seal_part(call.store.host(), key, part, {rows.take(), !row})};
  }
};

struct BeginRestore {
  std::string passphrase;
  std::string first_part;
  bool keep_credentials = false;

  static constexpr About about{.name = "begin_restore",
                               .summary = "Begin to upload a backup. Nothing changes before finish_restore.",
                               .scope = scope,
                               .effect = Effect::create};
  static constexpr Field fields[]{
      field<&BeginRestore::passphrase>("passphrase", "The one that the backup was made with.", {.required = true}),
      field<&BeginRestore::first_part>("firstPart", "The file's part 0, in base64.", {.required = true}),
      field<&BeginRestore::keep_credentials>(
          "keepCredentials",
          "For another tenant's backup: its keys and connections work here, also any that were revoked since.")};

  Result<Begun> run(Call& call) const {
    TRY(check_is_owner(call));
    const auto [key, label] = TRY(open_first_part(passphrase, from_base64(first_part).value_or("")));
    TRY(check_format(label.format, call.catalogue.migrations()));
    auto transfer = begin(call, Phase::staging, key);
    transfer.wrapped_secret = wrap_tenant_secret(call, label.tenant_secret);
    transfer.exported_at = label.exported_at;
    if (!is_own_past(call, label))
      transfer.doors = keep_credentials ? Doors::come_whole : Doors::come_without_credentials;
    save(call.store, transfer);
    return Begun{transfer.id, label.exported_at};
  }
};

// The rows that are read before any request is served. A wrong one would keep out even the next restore.
bool is_sound_number(const Call& call, std::string_view key, std::string_view value) {
  const auto number = parse_integer(value).value_or(-1);
  if (key == "format/version") return number >= 1 && check_format(number, call.catalogue.migrations());
  return !is_counter(key) || (number >= 0 && number < std::int64_t{1} << 53U);
}

// `last_key` is that of the row before.
Result<> check_rows(const Call& call, std::string_view rows, std::string& last_key) {
  for (ByteReader in(rows); !in.at_end();) {
    const auto key = in.text();
    const auto value = in.text();
    const bool is_printable = std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; });
    if (!in.intact() || key <= last_key || !is_printable || !is_lasting(key) ||
        key.size() + value.size() > Host::most_row_bytes || !is_sound_number(call, key, value)) {
      return fail(Code::invalid, "the backup holds a row that no tenant can have; nothing was changed");
    }
    last_key = key;
  }
  return {};
}

struct StageRestore : OfTransfer {
  using Base = OfTransfer;

  static constexpr About about{
      .name = "stage_restore",
      .summary =
          "Upload and check the backup's next part, which is the request's body. The one before can be repeated.",
      .scope = scope,
      .effect = Effect::create,
      .most_upload_bytes = most_part_bytes};

  Result<RawJson> run(Call& call) const {
    auto [transfer, key] = TRY(resume(call, transfer_id, {Phase::staging, Phase::staged}));
    const auto bytes = call.upload->read(0, most_part_bytes);
    if (const auto part = open_part(key, transfer.parts + 1, bytes); part && transfer.phase == Phase::staging) {
      TRY(check_rows(call, part->rows, transfer.last_cursor));
      replace_block(call.store, staged_key(transfer, ++transfer.parts), part->rows);
      if (part->is_last) transfer.phase = Phase::staged;
      save(call.store, transfer);
    } else if (!open_part(key, transfer.parts, bytes)) {
      return fail(Code::invalid, "the backup is damaged or cut off in part ", transfer.parts + 1,
                  "; nothing was changed");
    }
    return RawJson{concat(R"({"parts":)", transfer.parts, '}')};
  }
};

// By the enumerators of Doors.
constexpr std::string_view notes[]{
    "Restored the data. Users, rights, keys, connections, own APIs and the logs stay as they were before the restore.",
    "Restored the data and the users. Keys and connections must be made anew; the admin key stays.",
    "Restored the data, the users and their keys. Revoke again what was revoked after the export."};

struct FinishRestore : OfTransfer {
  using Base = OfTransfer;

  static constexpr About about{.name = "finish_restore",
                               .summary =
                                   "Replace the tenant's data with the uploaded backup. Until that is done, each "
                                   "request is answered with 503 and moves it on.",
                               .scope = scope,
                               .effect = Effect::remove};

  Result<RawJson> run(Call& call) const {
    auto transfer = TRY(resume(call, transfer_id, {Phase::staged})).transfer;
    call.audit.flush();
    if (transfer.doors != Doors::stay) {
      auto history = *load_single<History>(call.store);
      history.moved_as_of = transfer.exported_at;
      save_single(call.store, history);
    }
    transfer.restored_by = call.caller.actor.name;
    transfer.phase = Phase::replacing;
    save(call.store, transfer);
    call.store.wake_by(call.store.now());
    JsonWriter out;
    return out.begin_object().member("note", notes[std::to_underlying(transfer.doors)]).end_object().take_json();
  }
};

Result<JobOutcome> sweep(Context& context, const Job&, const Resumption&) {
  constexpr std::size_t most_erased = 2000;
  Store& store = context.store;
  auto transfer = find_single<Transfer>(store);
  if (transfer && transfer->expires_at <= store.now()) {
    store.erase(std::string(Transfer::key));
    transfer = nullptr;
  }
  // Later transfers have later keys.
  RowReader left(store.host(), std::string(scratch_prefix), "");
  for (std::size_t erased = 0; const Row* row = left.peek(); left.pop(), ++erased) {
    auto key = concat(scratch_prefix, row->key);
    if (transfer && key.starts_with(transfer->scratch())) break;
    if (erased == most_erased) return JobAgain{store.now()};
    store.erase(std::move(key));
  }
  if (transfer) return JobAgain{transfer->expires_at};
  return JobDone{};
}

constexpr Tool all[]{tool<BeginExport>(), tool<ReadExport>(), tool<BeginRestore>(), tool<StageRestore>(),
                     tool<FinishRestore>()};

}  // namespace

const JobKind sweep_job{"sweep_transfers", &sweep};

std::span<const Tool> actions() { return all; }

}  // namespace portico::backup
