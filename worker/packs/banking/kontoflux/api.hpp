#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/json/json.hpp"
#include "shared/step.hpp"

// Requests to Kontoflux's REST API, and what its answers mean. No message quotes an answer, which might echo the key.
namespace portico::banking::kontoflux {

inline constexpr std::string_view default_base_url = "https://api.kontoflux.io/v1";

struct Access {
  std::string base_url;
  std::string workspace;
  std::string key;

  // Trims its parts, and refuses what could change the meaning of a URL or a header, or send the key unencrypted.
  [[nodiscard]] Result<> check();
  // `target` is a path within the workspace, with its query.
  [[nodiscard]] Fetch get(std::string_view target) const;
  [[nodiscard]] Fetch test_key() const { return get("/key/scope"); }
};

// Fails, naming the cause, unless the answer is a success with JSON.
[[nodiscard]] Result<Json> read_reply(const OutboundReply& reply);

// The time that a Retry-After header names, at most a day ahead.
[[nodiscard]] std::optional<Instant> retry_time(const OutboundReply& reply, Instant now);

}  // namespace portico::banking::kontoflux
