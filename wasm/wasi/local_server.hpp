#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/http.hpp"
#include "shared/result.hpp"
#include "wasm/wasi/documents.hpp"
#include "wasm/wasi/files.hpp"
#include "wasm/wasi/sqlite_host.hpp"
#include "worker/app/app.hpp"

namespace portico::wasi {

// The tenant in a state folder, which it holds alone while it lives.
class LocalServer {
 public:
  [[nodiscard]] static Result<std::unique_ptr<LocalServer>> open(const std::string& folder);

  LocalServer(std::string folder, FolderLock lock, std::unique_ptr<SqliteHost> host, NamedValues variables);
  ~LocalServer() { app_->retire(); }

  [[nodiscard]] App& app() { return *app_; }

  // Empty if it is not set.
  [[nodiscard]] std::string variable(std::string_view name) const;

  [[nodiscard]] std::string credentials_path() const { return folder_ + "/credentials.json"; }
  [[nodiscard]] Result<Json> credentials() const;

 private:
  std::string folder_;
  FolderLock lock_;
  std::unique_ptr<SqliteHost> host_;
  NamedValues variables_;
  std::vector<const Pack*> packs_ = linked_packs();
  std::unique_ptr<App> app_;
};

}  // namespace portico::wasi
