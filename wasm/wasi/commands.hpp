#pragma once

#include "shared/result.hpp"
#include "wasm/wasi/arguments.hpp"
#include "wasm/wasi/local_server.hpp"

// Only a command's result goes to standard output.
namespace portico::wasi {

[[nodiscard]] Result<> init(LocalServer& server, const Arguments& arguments);
[[nodiscard]] Result<> serve_stdio(LocalServer& server, const Arguments& arguments);
[[nodiscard]] Result<> call(LocalServer& server, const Arguments& arguments);
[[nodiscard]] Result<> import_statement(LocalServer& server, const Arguments& arguments);
[[nodiscard]] Result<> export_tenant(LocalServer& server, const Arguments& arguments);
[[nodiscard]] Result<> restore_tenant(LocalServer& server, const Arguments& arguments);

}  // namespace portico::wasi
