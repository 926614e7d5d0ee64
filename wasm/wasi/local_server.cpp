#include "wasm/wasi/local_server.hpp"

#include <cstddef>
#include <utility>

#include <unistd.h>

#include "shared/crypto.hpp"
#include "shared/json/writer.hpp"

namespace portico::wasi {
namespace {

constexpr std::string_view secret_names[]{"PORTICO_SECRET", "PORTICO_OPERATOR_TOKEN"};

// An empty variable counts as not set.
NamedValues environment_variables() {
  NamedValues variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    const std::size_t equals = assignment.find('=');
    if (assignment.starts_with("PORTICO_") && equals < assignment.size() - 1) {
      variables.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
  }
  return variables;
}

Result<Json> stored_secrets(const std::string& path, Host& host) {
  Result<Json> stored = read_document(path);
  if (stored || stored.error().code != Code::not_found) return stored;

  start_crypto(host);
  JsonWriter secrets;
  secrets.begin_object();
  for (const std::string_view name : secret_names) secrets.member(name, random_secret(host));
  TRY(write_document(path, secrets.end_object().take()));
  return read_document(path);
}

std::string base_url(const NamedValues& variables) {
  std::string_view origin = find_value(variables, "PORTICO_ORIGIN").value_or("http://localhost");
  if (origin.ends_with('/')) origin.remove_suffix(1);
  return std::string(origin);
}

}  // namespace

Result<std::unique_ptr<LocalServer>> LocalServer::open(const std::string& folder) {
  NamedValues variables = environment_variables();
  FolderLock lock = TRY(FolderLock::acquire(folder, find_value(variables, "PORTICO_LOCK_GUARD").value_or("")));
  std::unique_ptr<SqliteHost> host = TRY(SqliteHost::open(folder + "/portico.sqlite"));

  for (const std::string_view name : secret_names) {
    if (find_value(variables, name)) continue;
    const Json secrets = TRY(stored_secrets(folder + "/secrets.json", *host));
    variables.emplace_back(name, secrets[name].text().value_or(""));
  }
  return std::make_unique<LocalServer>(folder, std::move(lock), std::move(host), std::move(variables));
}

LocalServer::LocalServer(std::string folder, FolderLock lock, std::unique_ptr<SqliteHost> host, NamedValues variables)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      host_(std::move(host)),
      variables_(std::move(variables)),
      app_(std::make_unique<App>(*host_, "main", base_url(variables_), variables_, packs_)) {}

std::string LocalServer::variable(std::string_view name) const {
  return std::string(find_value(variables_, name).value_or(""));
}

Result<Json> LocalServer::credentials() const {
  Result<Json> credentials = read_document(credentials_path());
  if (credentials || credentials.error().code != Code::not_found) return credentials;
  return fail(Code::not_found, credentials_path(), " is missing. Run the command init first.");
}

}  // namespace portico::wasi
