#include <cstdio>
#include <string>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "shared/crypto.hpp"
#include "shared/json/writer.hpp"
#include "wasm/wasi/actions.hpp"
#include "wasm/wasi/commands.hpp"
#include "wasm/wasi/files.hpp"
#include "wasm/wasi/streams.hpp"
#include "worker/app/local.hpp"

// The file's parts are described in worker/backup/file.hpp.
namespace portico::wasi {
namespace {

constexpr std::size_t head_bytes = 5;
constexpr std::size_t most_part_bytes = std::size_t{4} * 1024 * 1024;

bool is_last(std::string_view part) { return part.size() < head_bytes || part[head_bytes - 1] != 0; }

// The server tells what is wrong with one that is cut off or makes no sense.
Result<std::string> read_part(int descriptor) {
  const auto head = TRY(read_up_to(descriptor, head_bytes));
  std::size_t size = 0;
  for (std::size_t at = 4; head.size() == head_bytes && at-- > 0;)
    size = size << 8U | static_cast<unsigned char>(head[at]);
  return size < head_bytes || size > most_part_bytes ? head : head + TRY(read_up_to(descriptor, size - head_bytes));
}

Result<JsonWriter> with_passphrase(const LocalServer& server) {
  const auto passphrase = server.variable("PORTICO_PASSPHRASE");
  if (passphrase.empty()) return fail(Code::invalid, "set PORTICO_PASSPHRASE to the backup's passphrase");
  JsonWriter out;
  out.begin_object().member("passphrase", passphrase);
  return out;
}

Result<> write_backup(LocalServer& server, const std::string& path) {
  const auto key = TRY(admin_key(server));
  const auto request = TRY(with_passphrase(server)).end_object().take();
  const Json begun = parse_answer(TRY(call_action(server.app(), "begin_export", key, request)));

  const auto file = TRY(OpenFile::open(path, O_WRONLY | O_CREAT | O_TRUNC));
  auto part = from_base64(text_of(begun["firstPart"])).value_or("");
  for (int number = 1; !is_last(part); ++number) {
    TRY(write_all(file.descriptor(), part));
    const auto wanted = concat(R"({"transferId":)", begun["transferId"].dump(), R"(,"part":)", number, '}');
    part = TRY(call_action(server.app(), "read_export", key, wanted));
  }
  TRY(write_all(file.descriptor(), part));
  if (fsync(file.descriptor()) != 0) return fail(Code::internal, path, " could not be written");
  return {};
}

}  // namespace

// An earlier backup of that name gives way only to a whole one.
Result<> export_tenant(LocalServer& server, const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const auto draft = path + ".new";
  auto written = write_backup(server, draft);
  if (written && std::rename(draft.c_str(), path.c_str()) != 0)
    written = fail(Code::internal, path, " could not be written");
  if (!written) {
    std::ignore = std::remove(draft.c_str());
    return written;
  }
  return print(concat("Exported the tenant to ", path));
}

Result<> restore_tenant(LocalServer& server, const Arguments& arguments) {
  const auto key = TRY(admin_key(server));
  const auto file = TRY(OpenFile::open(arguments.operands[0], O_RDONLY));
  auto request = TRY(with_passphrase(server));
  request.member("firstPart", to_base64(TRY(read_part(file.descriptor()))));
  request.member("keepCredentials", arguments.keep_credentials).end_object();
  const Json begun = parse_answer(TRY(call_action(server.app(), "begin_restore", key, request.take())));

  const auto id = begun["transferId"].dump();
  for (;;) {
    HttpRequest upload = action_request("stage_restore", key, "application/octet-stream");
    upload.query = "transferId=" + id;
    upload.body = TRY(read_part(file.descriptor()));
    const bool was_last = is_last(upload.body);
    TRY(body_of(serve_locally(server.app(), std::move(upload))));
    if (was_last) break;
  }
  const auto finished = TRY(call_action(server.app(), "finish_restore", key, concat(R"({"transferId":)", id, '}')));
  while (serve_locally(server.app(), {"GET", "/healthz"}).header("retry-after")) {
  }
  return print(text_of(parse_answer(finished)["note"]));
}

}  // namespace portico::wasi
