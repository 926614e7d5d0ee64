#include "worker/backup/actions.hpp"

#include <algorithm>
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
#include "worker/identity/tenant.hpp"
#include "worker/identity/user.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico::backup {
namespace {

constexpr std::chrono::hours patience(1);
constexpr std::size_t part_bytes = std::size_t{1024} * 1024;
constexpr std::string_view scope = "backup";
constexpr Rules passphrase_rules{.required = true, .min = 12};

// A backup holds everything, and a restore changes everything.
Result<> check_is_owner(const Call& call) {
  if (!call.caller.rights.is_everything()) return fail(Code::forbidden, "only an owner exports or restores the tenant");
  return check_is_not_support(call);
}

// It ends any other.
Transfer begin(Call& call, Phase phase, std::string_view key) {
  schedule(call.store, sweep_job, call.store.now() + patience);
  // Not one of the store's counters, which a restore can set back.
  constexpr const char* last_id_key = "backup/last";
  const auto id = parse_integer(call.store.get(last_id_key).value_or("")).value_or(0) + 1;
  call.store.put(last_id_key, concat(id));
  return {.phase = phase, .id = id, .sealed_key = seal(call.store.host(), call.deployment.secret, Transfer::key, key)};
}

void save(Store& store, Transfer& transfer) {
  transfer.expires_at = store.now() + patience;
  save_single(store, transfer);
}

struct Resumed {
  Transfer transfer;
  std::string key;
};

Result<Resumed> resume(const Call& call, std::int64_t id, Phase phase) {
  TRY(check_is_owner(call));
  const auto transfer = find_single<Transfer>(call.store);
  auto key = transfer ? unseal(call.deployment.secret, Transfer::key, transfer->sealed_key) : std::nullopt;
  if (!key || transfer->id != id) {
    return fail(Code::conflict, "transferId: it has ended, was left for an hour, or gave way to another; begin again");
  }
  if (transfer->phase != phase) return fail(Code::conflict, "transferId: it is still ", name_of(transfer->phase));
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
    const Label label{newest_format(call.catalogue.migrations()), call.store.now(), TRY(tenant_secret(call))};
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
    auto [transfer, key] = TRY(resume(call, transfer_id, Phase::exporting));
    if (part == transfer.next_part - 1) {
      transfer.cursor = transfer.last_cursor;
    } else if (part != transfer.next_part) {
      return fail(Code::conflict, "part: the next one is ", transfer.next_part);
    }
    SnapshotReader snapshot(call.store.host(), transfer);
    ByteWriter rows;
    auto row = snapshot.next();
    for (; row && rows.bytes().size() < part_bytes; row = snapshot.next()) rows.text(row->key).text(row->value);

    transfer.next_part = part + 1;
    transfer.last_cursor = std::exchange(transfer.cursor, row ? row->key : std::string(end_of_keys));
    save(call.store, transfer);
    if (!row) {
      call.store.erase(std::string(Transfer::key));
      schedule(call.store, sweep_job, call.store.now());
    }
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
    // After PORTICO_SECRET was lost, the tenant cannot tell whether the backup is its own.
    const auto own_secret = tenant_secret(call);
    if (own_secret && !equal_secrets(*own_secret, label.tenant_secret)) {
      transfer.doors = keep_credentials ? Doors::come_whole : Doors::come_without_credentials;
    }
    save(call.store, transfer);
    return Begun{transfer.id, label.exported_at};
  }
};

// `last_key` is that of the row before.
Result<> check_rows(std::string_view rows, std::string& last_key) {
  for (ByteReader in(rows); !in.at_end();) {
    const auto key = in.text();
    const auto size = key.size() + in.text().size();
    const bool is_printable = std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; });
    if (!in.intact() || key <= last_key || !is_printable || !is_lasting(key) || size > Host::most_row_bytes) {
      return fail(Code::invalid, "the backup holds a row that no tenant can have; nothing was changed");
    }
    last_key = key;
  }
  return {};
}

struct StageRestore : OfTransfer {
  using Base = OfTransfer;

  static constexpr About about{.name = "stage_restore",
                               .summary = "Upload and check the backup's next part, which is the request's body.",
                               .scope = scope,
                               .effect = Effect::create,
                               .most_upload_bytes = most_part_bytes};

  Result<RawJson> run(Call& call) const {
    auto [transfer, key] = TRY(resume(call, transfer_id, Phase::staging));
    const auto part = TRY(open_part(key, transfer.parts + 1, call.upload->read(0, most_part_bytes)));
    TRY(check_rows(part.rows, transfer.last_cursor));
    Changes block;
    put_block(block, staged_key(transfer, ++transfer.parts), part.rows);
    for (auto& [row_key, value] : block) call.store.put(row_key, *std::move(value));
    if (part.is_last) transfer.phase = Phase::staged;
    save(call.store, transfer);
    return RawJson{concat(R"({"parts":)", transfer.parts, '}')};
  }
};

// By the enumerators of Doors.
constexpr std::string_view notes[]{
    "Restored the data. Users, rights, keys, connections and the logs stay as they were before the restore.",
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
    auto transfer = TRY(resume(call, transfer_id, Phase::staged)).transfer;
    call.audit.flush();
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
