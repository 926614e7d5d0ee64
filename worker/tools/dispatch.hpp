#pragma once

#include <optional>
#include <string>

#include "worker/tools/catalogue.hpp"

// Runs tools, the same way for every transport.
namespace portico {

// A call that waits for outside replies. This is the state of its Fetch.
struct Suspension {
  std::string tool;
  std::string tool_state;
  // What the transport needs to go on, such as the answers of a batch so far.
  std::string transport_state;

  static constexpr Field fields[]{computed<&Suspension::tool>("tool"), computed<&Suspension::tool_state>("toolState"),
                                  computed<&Suspension::transport_state>("transportState")};
};

// The call that a step resumes, if any.
struct ResumedCall {
  std::string tool;
  Resumption resumption;
  std::string transport_state;
};

// One transaction: it commits, unless the tool fails or asks a question. Either way it leaves an audit row.
[[nodiscard]] Result<ToolOutcome> run_tool(Call& call, Door door, const Tool& tool, JsonView arguments);

// Wraps a tool's Fetch for the host.
[[nodiscard]] Fetch suspend(const Tool& tool, Fetch fetch, std::string transport_state = {});

// Unwraps it again, and commits the tool's record of the replies. A transport calls it before it checks anything.
[[nodiscard]] std::optional<ResumedCall> resume(Context& context, const Resumption& resumption);

}  // namespace portico
