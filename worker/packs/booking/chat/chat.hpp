#pragma once

#include "worker/tools/pack.hpp"

namespace portico::booking::chat {

// `portico/chat` at the visitors' endpoint, while a chat model is set up. One call is one turn: the guest's message,
// the model's tool calls, and its answer.
extern const Method method;

}  // namespace portico::booking::chat
