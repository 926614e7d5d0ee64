#pragma once

#include <string>
#include <string_view>

#include "worker/services/outside.hpp"

// Requests to Kontoflux's REST API, and what its answers mean.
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

}  // namespace portico::banking::kontoflux
