#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "shared/schema/json_schema.hpp"
#include "shared/schema/read_json.hpp"
#include "shared/schema/write_json.hpp"
#include "shared/text/ascii.hpp"
#include "worker/tools/ask.hpp"
#include "worker/tools/call.hpp"

// A tool is one struct: its members are the arguments, `about` and `fields` declare it, and
// `Result<T> run(Call&) const` does the work. T is a declared type, a ToolOutcome, or one of its alternatives.
//
// A tool that calls outside returns a Fetch, and `run` is called again with `call.resumption`. If it also has
// `static void record(Context&, const Resumption&)`, that runs first, even when the caller's rights are gone by then.
namespace portico {

enum class Effect : std::uint8_t { unstated, read, create, update, remove };
constexpr auto choices(Effect) { return std::array{"unstated"sv, "read"sv, "create"sv, "update"sv, "remove"sv}; }

struct About {
  std::string_view name;
  // For a model that chooses a tool: what it does, and when to call it.
  std::string_view summary;
  std::string_view scope;
  Effect effect = Effect::unstated;
  // It reaches something other than the tenant's own data.
  bool open_world = false;
  // If set, the request's body is a file of up to this size, and the arguments are in the query.
  std::size_t most_upload_bytes = 0;
  // The right that a user needs for the same work on a screen. For banking tools and console actions it is the scope.
  std::string_view right;
  // Behind the booking door: website visitors may call it.
  bool for_visitors = false;
  // The least role in an organisation, and the module that it must have switched on. Without a role, a tool is not
  // about one organisation. A console action with a role takes no right.
  std::optional<Role> role;
  std::string_view module;
  // What the tenant has yet to set up for this tool, as in `the agent mode events`; empty once nothing is missing.
  std::string_view (*lacks)(Store& store) = nullptr;
  // The name of an extra argument that makes a call safe to retry (replay.hpp), and of one of the tool's own that
  // stands in for it, being secret and good for one call.
  std::string_view retry_key;
  std::string_view retry_token;
};

// An array of MCP content blocks, for a result that is not JSON.
struct ContentBlocks {
  RawJson json;
};

// A console action's result that a browser saves, and never shows in the console's origin.
struct Download {
  std::string file_name;
  std::string media_type;
  std::string bytes;
};

using ToolOutcome = std::variant<RawJson, ContentBlocks, Download, Fetch, Ask>;

struct Tool {
  About about;
  std::vector<Parameter> (*parameters)() = nullptr;
  Result<ToolOutcome> (*run)(Call& call, JsonView arguments) = nullptr;
  void (*record)(Context& context, const Resumption& resumption) = nullptr;
  // In place of `parameters`, for a tool that is stored and not compiled.
  std::string_view input_schema;
};

namespace detail {

// Calling it from a consteval function stops the compiler, which then shows the reason.
void refuse_to_compile(const char* reason);

consteval About checked(About about) {
  const auto is_safe = [](char c) { return is_lower(c) || is_digit(c) || c == '_'; };
  if (about.name.empty() || about.name.size() > 40 || !is_lower(about.name.front()) ||
      !std::ranges::all_of(about.name, is_safe)) {
    refuse_to_compile("only names of the form [a-z][a-z0-9_]{0,39} suit every client");
  }
  if (about.summary.empty() || about.scope.empty() || about.effect == Effect::unstated) {
    refuse_to_compile("a tool needs a summary, a scope and an effect");
  }
  return about;
}

template <class T>
Result<ToolOutcome> to_outcome(Result<T> result) {
  if (!result) return std::unexpected(std::move(result).error());
  if constexpr (std::is_constructible_v<ToolOutcome, T>) {
    return *std::move(result);
  } else {
    return to_json(*result);
  }
}

template <class T>
Result<ToolOutcome> run_declared(Call& call, JsonView arguments) {
  return to_outcome(TRY(from_json<T>(arguments)).run(call));
}

}  // namespace detail

template <class T>
consteval Tool tool() {
  Tool made{detail::checked(T::about), [] { return parameters_of(type_of<T>); }, &detail::run_declared<T>};
  if constexpr (requires { &T::record; }) made.record = &T::record;
  return made;
}

}  // namespace portico
