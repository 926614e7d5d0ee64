#include "wasm/wasi/arguments.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <utility>

namespace portico::wasi {
namespace {

struct Syntax {
  std::string_view name;
  Command command;
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  // Besides --state, which every command takes.
  std::array<std::string_view, 2> options;
};

constexpr Syntax commands[]{
    {.name = "help", .command = Command::help},
    {.name = "init", .command = Command::init, .options = {"--empty"}},
    {.name = "stdio", .command = Command::stdio, .options = {"--endpoint"}},
    {.name = "call", .command = Command::call, .least_operands = 1, .most_operands = 2, .options = {"--endpoint"}},
    {.name = "import",
     .command = Command::import,
     .least_operands = 1,
     .most_operands = 1,
     .options = {"--account", "--encoding"}},
    {.name = "export", .command = Command::export_tenant, .least_operands = 1, .most_operands = 1},
    {.name = "restore",
     .command = Command::restore,
     .least_operands = 1,
     .most_operands = 1,
     .options = {"--keep-credentials"}},
};

std::string* value_of(std::string_view option, Arguments& arguments) {
  if (option == "--state") return &arguments.state;
  if (option == "--endpoint") return &arguments.endpoint;
  if (option == "--account") return &arguments.account;
  if (option == "--encoding") return &arguments.encoding;
  return nullptr;
}

Result<Arguments> apply_syntax(Arguments arguments, std::span<const std::string_view> options) {
  if (arguments.operands.empty()) return fail(Code::invalid, "a command is missing");
  const auto* syntax = std::ranges::find(commands, arguments.operands.front(), &Syntax::name);
  if (syntax == std::end(commands)) return fail(Code::invalid, "unknown command ", arguments.operands.front());
  arguments.command = syntax->command;
  arguments.operands.erase(arguments.operands.begin());

  for (const std::string_view option : options) {
    if (option != "--state" && !std::ranges::contains(syntax->options, option))
      return fail(Code::invalid, syntax->name, " takes no ", option);
  }
  if (arguments.operands.size() < syntax->least_operands)
    return fail(Code::invalid, syntax->name, " needs more arguments");
  if (arguments.operands.size() > syntax->most_operands) {
    return fail(Code::invalid, "unexpected argument ", arguments.operands[syntax->most_operands]);
  }
  return arguments;
}

}  // namespace

std::string_view usage() {
  return R"(Usage: ./run wasi [--state DIR] COMMAND

  init [--empty]                      Make the demo tenant and DIR/credentials.json; --empty leaves out its data
  stdio [--endpoint PATH]             Serve MCP on standard input and output, under the key in PORTICO_KEY
  call TOOL [JSON] [--endpoint PATH]  Call an MCP tool or a console action, and print its result
  import FILE [--account NAME]        Import a bank statement; FILE may be - for standard input
  export FILE                         Write a backup, under the passphrase in PORTICO_PASSPHRASE
  restore FILE [--keep-credentials]   Replace the tenant's data with a backup

  --state DIR      Where data and secrets are kept
  --endpoint PATH  The endpoint to use PORTICO_KEY on, if not the one that the key was made for
  --account NAME   The account to import into, if the file names none
  --encoding NAME  The encoding of the file to import, such as windows-1250, if it is misjudged)";
}

Result<Arguments> parse_arguments(std::span<const std::string_view> words) {
  Arguments arguments;
  std::vector<std::string_view> options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--help" || word == "-h") return Arguments{.command = Command::help};
    if (!word.starts_with("--")) {
      arguments.operands.emplace_back(word);
      continue;
    }

    const std::string_view option = options.emplace_back(word.substr(0, word.find('=')));
    std::string* value = value_of(option, arguments);
    if (word == "--empty") {
      arguments.empty = true;
    } else if (word == "--keep-credentials") {
      arguments.keep_credentials = true;
    } else if (value == nullptr) {
      return fail(Code::invalid, "unknown option ", word);
    } else if (option != word) {
      *value = word.substr(option.size() + 1);
    } else if (++i < words.size()) {
      *value = words[i];
    } else {
      return fail(Code::invalid, option, " needs a value");
    }
  }
  return apply_syntax(std::move(arguments), options);
}

}  // namespace portico::wasi
