#pragma once

#include <string>

#include "shared/file.hpp"
#include "shared/json/json.hpp"
#include "shared/step.hpp"
#include "worker/access/caller.hpp"
#include "worker/services/context.hpp"

namespace portico {

struct Tool;

// What a client sent back after a tool asked its user (ask.hpp). All is empty where the protocol cannot ask.
struct Dialogue {
  JsonView client_capabilities;
  JsonView responses;
  // The Ask's state, proven to be unchanged and to belong to this caller, tool and arguments.
  std::string state;
};

// One step of one tool call, and one transaction. Rights and arguments have been checked.
struct Call : Context {
  const Caller& caller;
  // The body, for a tool that takes a file.
  File* upload = nullptr;
  // After a Fetch: its state and its replies.
  const Resumption* resumption = nullptr;
  Dialogue dialogue;
  const Tool* tool = nullptr;
  // The same for each retry of a call, in hex. Empty if the call has no key for that.
  std::string retry_id;
};

}  // namespace portico
