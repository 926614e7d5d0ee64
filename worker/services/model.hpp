#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"
#include "shared/step.hpp"
#include "worker/services/context.hpp"

// The tenant's one OpenAI-compatible endpoint. A use takes two steps:
//
//   1. `chat_request` or `embeddings_request` reserves tokens. Put the reservation into the Fetch's state.
//   2. `settle_spending`, once, where it commits whatever follows (a tool's `record`); then `read_chat` or
//      `read_embeddings`. A reservation that is never settled stays spent.
namespace portico {

struct Tool;

// Visitors get only a share of the day's tokens, so they can never use up the staff's.
enum class Spender : std::uint8_t { staff, visitor };
constexpr auto choices(Spender) { return std::array{"staff"sv, "visitor"sv}; }

struct TokenReservation {
  Date day;
  Spender spender = Spender::staff;
  std::int64_t tokens = 0;

  static constexpr Field fields[]{computed<&TokenReservation::day>("day"),
                                  computed<&TokenReservation::spender>("spender"),
                                  computed<&TokenReservation::tokens>("tokens")};
};

struct ModelRequest {
  OutboundRequest request;
  TokenReservation reservation;
};

struct ModelToolCall {
  std::string id;
  std::string name;
  // As the model wrote them, so perhaps not JSON.
  std::string arguments;

  static constexpr Field fields[]{computed<&ModelToolCall::id>("id"), computed<&ModelToolCall::name>("name"),
                                  computed<&ModelToolCall::arguments>("arguments")};
};

enum class Speaker : std::uint8_t { system, user, assistant, tool };
constexpr auto choices(Speaker) { return std::array{"system"sv, "user"sv, "assistant"sv, "tool"sv}; }

struct ChatMessage {
  Speaker role = Speaker::user;
  std::string content;
  // What the assistant asks for, and which of those a tool's message answers.
  std::vector<ModelToolCall> tool_calls;
  std::string tool_call_id;

  static constexpr Field fields[]{computed<&ChatMessage::role>("role"), computed<&ChatMessage::content>("content"),
                                  computed<&ChatMessage::tool_calls>("toolCalls"),
                                  computed<&ChatMessage::tool_call_id>("toolCallId")};
};

struct ModelTool {
  std::string_view name;
  std::string_view description;
  RawJson input_schema;
};

struct ChatPrompt {
  std::vector<ChatMessage> messages;
  std::vector<ModelTool> tools;
  std::int64_t most_output_tokens = 2000;
  // The answer must be a JSON object. The messages must say so too.
  bool json = false;
};

// The configured names. Each is empty while there is none.
[[nodiscard]] std::string chat_model(Store& store, Spender spender = Spender::staff);
[[nodiscard]] std::string embedding_model(Store& store);

// Both fail with `conflict` while there is no such model, and with `too_often` if the day's tokens would not suffice.
[[nodiscard]] Result<ModelRequest> chat_request(const Context& context, Spender spender, const ChatPrompt& prompt);
// For the staff. With 0 `dimensions` the model chooses.
[[nodiscard]] Result<ModelRequest> embeddings_request(const Context& context, std::span<const std::string> texts,
                                                      std::int64_t dimensions = 0);

// Puts what the reply says was used in place of the reservation, and returns it. A request without an answer may
// have been billed, and stays spent.
std::int64_t settle_spending(Store& store, const TokenReservation& reservation, const OutboundReply& reply);

// The assistant's message. Fails if it is empty or was cut off.
[[nodiscard]] Result<ChatMessage> read_chat(const OutboundReply& reply);
// One vector for each of `count` texts, in their order. All have one length, but some models ignore `dimensions`.
[[nodiscard]] Result<std::vector<std::vector<float>>> read_embeddings(const OutboundReply& reply, std::size_t count);

[[nodiscard]] std::span<const Tool> model_actions();

}  // namespace portico
