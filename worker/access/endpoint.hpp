#pragma once

#include <string>
#include <vector>

#include "worker/access/caller.hpp"
#include "worker/tools/door.hpp"

namespace portico {

// What every OAuth token needs, except behind the projects door.
inline constexpr std::string_view mcp_scope = "mcp:tools";

struct OAuthPolicy {
  bool enabled = false;
  // Apps that the owner has not registered may connect, by dynamic registration or a metadata document.
  bool registration = false;
  // All that a token may be granted here.
  std::vector<std::string> scopes;
  // If not empty: the only redirect hosts (with their subdomains), `localhost` for any loopback address, and app
  // schemes such as `cursor:`.
  std::vector<std::string> redirect_domains;
  bool choose_accounts = false;
};

// A path with its tools and switches. It is read from storage for each request, so a change bites at once.
struct Endpoint {
  // Such as `booking` or `integration/7`. Unlike the path, it never passes to another endpoint: bind tokens to it.
  std::string identity;
  std::string path;
  // An integration's name.
  std::string label;
  Door door = Door::integration;
  bool active = true;
  Selection<std::string> tools = Selection<std::string>::everything();
  Selection<Id> bank_accounts;
  bool structured_content = false;
  // Reached with `/lean` after its path: it lists five tools, which find and call the others.
  bool lean = false;
  OAuthPolicy oauth;
};

// The switches that shut whole doors.
struct Switches {
  bool agent_active = false;
  bool provider_lock_open = false;
  bool licensee_lock_open = false;
};

// A caller at an endpoint that its credential opens: all that the decision looks at.
struct Visit {
  Endpoint endpoint;
  Caller caller;
  Switches switches;
};

}  // namespace portico
