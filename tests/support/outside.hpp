#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/test_server.hpp"

namespace portico::testing {

[[nodiscard]] inline OutboundReply answered(int status, std::string body = "{}", NamedValues headers = {}) {
  return {Delivery::answered, {status, std::move(headers), std::move(body)}};
}

[[nodiscard]] inline OutboundReply stalled() { return {Delivery::unknown, {}, "no answer in time"}; }

// An outside service that follows a script, and then gives its usual reply. Each step runs on a new instance.
struct ScriptedService {
  explicit ScriptedService(TestServer& server) {
    server.forgetful = true;
    server.network = [this](const OutboundRequest& request) {
      requests.push_back(request);
      if (script.empty()) return usual;
      auto reply = std::move(script.front());
      script.pop_front();
      return reply;
    };
  }

  [[nodiscard]] OutboundRequest last() const { return requests.empty() ? OutboundRequest{} : requests.back(); }

  std::deque<OutboundReply> script;
  OutboundReply usual = answered(200);
  std::vector<OutboundRequest> requests;
};

[[nodiscard]] inline bool is_stored(const TestServer& server, std::string_view text) {
  return std::ranges::any_of(server.host.rows,
                             [&](const auto& row) { return row.first.contains(text) || row.second.contains(text); });
}

}  // namespace portico::testing
