#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/result.hpp"
#include "wasm/wasi/arguments.hpp"
#include "wasm/wasi/commands.hpp"
#include "wasm/wasi/local_server.hpp"
#include "wasm/wasi/streams.hpp"

namespace portico::wasi {
namespace {

constexpr int exit_wrong_usage = 2;

Result<> run(const Arguments& arguments) {
  if (arguments.command == Command::help) return print(std::string(usage()));

  const std::unique_ptr<LocalServer> server = TRY(LocalServer::open(arguments.state));
  switch (arguments.command) {
    case Command::init:
      return init(*server, arguments);
    case Command::stdio:
      return serve_stdio(*server, arguments);
    case Command::call:
      return call(*server, arguments);
    case Command::import:
      return import_statement(*server, arguments);
    case Command::export_tenant:
      return export_tenant(*server, arguments);
    case Command::restore:
      return restore_tenant(*server, arguments);
    case Command::help:
      break;
  }
  std::unreachable();
}

}  // namespace
}  // namespace portico::wasi

int main(int argc, char** argv) {
  using namespace portico::wasi;

  const auto arguments = parse_arguments(std::vector<std::string_view>(argv + 1, argv + argc));
  if (!arguments) {
    report(portico::concat(arguments.error().message, "\n\n", usage()));
    return exit_wrong_usage;
  }
  if (const auto outcome = run(*arguments); !outcome) {
    report(outcome.error().message);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
