#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/store/migration.hpp"
#include "shared/store/record.hpp"
#include "worker/jobs/job.hpp"
#include "worker/tools/door.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

struct BankData;

struct Toolset {
  Door door;
  std::span<const Tool> tools;
};

struct Visit;

// A JSON-RPC method beside MCP's own. `initialize` and `server/discover` name it among the experimental capabilities.
struct Method {
  // The result is a JSON object.
  using Outcome = std::variant<RawJson, Fetch>;

  std::string_view name;
  bool (*is_offered)(Store& store, const Visit& visit);
  // Commits what it does itself. After a Fetch it runs again, with the resumption, even if it is no longer offered.
  Result<Outcome> (*run)(Context& context, const Visit& visit, JsonView params, const Resumption* resumption);
};

// A record to which access can be limited.
struct Grantable {
  Id id;
  std::string label;
};

// Tools that a tenant has defined, and that an integration offers only if it names them.
struct StoredTools {
  // All that such a tool may need.
  std::span<const std::string_view> scopes;
  std::vector<std::string> (*names)(Store& store);
  // Null if there is none of that name.
  std::shared_ptr<const Tool> (*load)(Store& store, std::string_view name);
};

// All that one part of the product adds to the server.
struct Pack {
  std::string_view name;
  std::vector<Toolset> toolsets;
  std::vector<const JobKind*> jobs;
  std::vector<Migration> migrations;
  std::vector<Grantable> (*bank_accounts)(Store& store) = nullptr;
  const BankData* bank_data = nullptr;
  // What every new tenant starts with, what a demo tenant has on top even when empty, and its business data.
  Result<> (*set_up)(Context& context) = nullptr;
  Result<> (*set_up_demo)(Context& context) = nullptr;
  Result<> (*add_demo_data)(Context& context) = nullptr;
  // Routes of its own, which check their callers themselves. Empty for any other path.
  std::optional<StepOutcome> (*serve)(Context& context, std::string_view path, const Step& step) = nullptr;
  const StoredTools* stored_tools = nullptr;
  std::vector<const Method*> methods;
};

}  // namespace portico
