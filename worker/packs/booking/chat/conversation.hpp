#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worker/services/model.hpp"

namespace portico::booking::chat {

// The server stores none: the guest's browser holds it between turns, sealed, and so can neither read nor change it.
struct Conversation {
  std::vector<ChatMessage> messages;
  std::int64_t turns = 0;
  Instant expires_at;

  static constexpr Field fields[]{computed<&Conversation::messages>("messages"),
                                  computed<&Conversation::turns>("turns"),
                                  computed<&Conversation::expires_at>("expiresAt")};

  // A new one for an empty state.
  [[nodiscard]] static Result<Conversation> open(const Context& context, std::string_view state);
  // Forgets the oldest turns of a long one.
  [[nodiscard]] Result<std::string> seal(const Context& context);
};

}  // namespace portico::booking::chat
