#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/json/json.hpp"
#include "worker/packs/projects/google/connection.hpp"
#include "worker/tools/tool.hpp"

namespace portico::projects {

// The last three are ends. An `unsent` call has had no effect, and an `unanswered` one may have.
enum class CallPhase : std::uint8_t { due, refreshing, sent, answered, unanswered, unsent };
constexpr auto choices(CallPhase) {
  return std::array{"due"sv, "refreshing"sv, "sent"sv, "answered"sv, "unanswered"sv, "unsent"sv};
}

// One request to a Google API under one member's consent, and how far it has come.
struct GoogleCall {
  Id member_id = 0;
  GoogleAccess access = GoogleAccess::events;
  // Below the API's address, with any query.
  std::string path;
  // A call without one is a GET.
  std::string body;

  CallPhase phase = CallPhase::due;
  bool has_refreshed = false;
  // While it waits: its place in the Fetch, and the connection as it was then.
  std::int64_t slot = 0;
  Id connection_id = 0;
  std::string sealed_refresh_token;
  std::int64_t status = 0;
  std::int64_t wait_seconds = 0;
  // The body; or why there is none.
  std::string answer;

  static constexpr Field fields[]{computed<&GoogleCall::member_id>("memberId"),
                                  computed<&GoogleCall::access>("access"),
                                  computed<&GoogleCall::path>("path"),
                                  computed<&GoogleCall::body>("body"),
                                  computed<&GoogleCall::phase>("phase"),
                                  computed<&GoogleCall::has_refreshed>("hasRefreshed"),
                                  computed<&GoogleCall::slot>("slot"),
                                  computed<&GoogleCall::connection_id>("connectionId"),
                                  secret<&GoogleCall::sealed_refresh_token>("sealedRefreshToken"),
                                  computed<&GoogleCall::status>("status"),
                                  computed<&GoogleCall::wait_seconds>("waitSeconds"),
                                  computed<&GoogleCall::answer>("answer")};

  // Fails, naming the cause, unless Google answered with success.
  [[nodiscard]] Result<Json> read() const;
};

// Calls that go out together, over as many steps as they need: each gets a fresh access token first if it has none, and
// one more try with a fresh one after a 401.
//
//   auto exchange = GoogleExchange::resumed(workspace).value_or(GoogleExchange{calls});
//   if (auto fetch = exchange.advance(workspace)) return *fetch;
struct GoogleExchange {
  std::vector<GoogleCall> calls;
  // The tool's own state.
  std::string memo;

  static constexpr Field fields[]{computed<&GoogleExchange::calls>("calls"), computed<&GoogleExchange::memo>("memo")};

  // With the replies taken in. Empty in a tool's first step.
  [[nodiscard]] static std::optional<GoogleExchange> resumed(const Workspace& workspace);
  // Empty once every call has ended.
  [[nodiscard]] std::optional<Fetch> advance(const Workspace& workspace);

  // Stores what the token endpoint said, which must outlast a call that fails.
  static void record(Context& context, const Resumption& resumption);
};

// Any tool that makes an exchange must be declared through this. A `record` of its own calls the exchange's.
[[nodiscard]] consteval Tool using_google(Tool tool) {
  tool.about.open_world = true;
  if (tool.record == nullptr) tool.record = &GoogleExchange::record;
  return tool;
}

}  // namespace portico::projects
