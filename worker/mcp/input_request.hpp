#pragma once

#include "worker/mcp/message.hpp"
#include "worker/tools/ask.hpp"

// Multi-round-trip requests. A tool's state travels through the client, sealed, and is good for ten minutes and only
// for the same credential, tool and arguments.
namespace portico::mcp {

[[nodiscard]] Checked<Dialogue> read_dialogue(const Call& call, const Request& request);

[[nodiscard]] Checked<Reply> input_required(const Call& call, const Request& request, const Ask& ask);

}  // namespace portico::mcp
