#include "worker/packs/booking/chat/conversation.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/schema/binary.hpp"
#include "worker/services/secrets.hpp"

namespace portico::booking::chat {
namespace {

constexpr std::string_view purpose = "visitor chat";
constexpr std::int64_t most_turns = 30;
constexpr std::size_t most_history_bytes = 32'000;
constexpr std::chrono::hours patience(2);

}  // namespace

Result<Conversation> Conversation::open(const Context& context, std::string_view state) {
  if (state.empty()) return Conversation{};
  const auto plain = open_secret(context, purpose, from_base64url(state).value_or(""));
  auto conversation = plain ? unpack<Conversation>(*plain) : std::nullopt;
  if (!conversation || conversation->expires_at <= context.store.now() || conversation->turns >= most_turns) {
    return fail(Code::invalid, "state: this conversation has ended; leave it out to begin a new one");
  }
  return *std::move(conversation);
}

Result<std::string> Conversation::seal(const Context& context) {
  ++turns;
  expires_at = context.store.now() + patience;
  // Whole turns go, since models refuse a tool's answer without its call.
  while (pack(*this).size() > most_history_bytes) {
    messages.erase(messages.begin(),
                   std::ranges::find(messages.begin() + 1, messages.end(), Speaker::user, &ChatMessage::role));
  }
  return to_base64url(TRY(seal_secret(context, purpose, pack(*this))));
}

}  // namespace portico::booking::chat
