#include "wasm/wasi/local_server.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include <sodium.h>
#include <unistd.h>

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

std::string random_secret(Host& host) {
  std::array<unsigned char, 32> bytes{};
  host.fill_random(bytes);
  std::array<char, 2 * bytes.size() + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
}

Result<Document> stored_secrets(const std::string& path, Host& host) {
  Result<Document> stored = read_document(path);
  if (stored || stored.error().code != Code::not_found) return stored;

  Document secrets;
  for (const std::string_view name : secret_names) secrets[name] = random_secret(host);
  TRY(write_document(path, secrets));
  return secrets;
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
    const Document secrets = TRY(stored_secrets(folder + "/secrets.json", *host));
    variables.emplace_back(name, text_at(secrets, {name}));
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

Result<Document> LocalServer::credentials() const {
  Result<Document> credentials = read_document(credentials_path());
  if (credentials || credentials.error().code != Code::not_found) return credentials;
  return fail(Code::not_found, credentials_path(), " is missing. Run the command init first.");
}

}  // namespace portico::wasi
