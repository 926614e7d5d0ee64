#pragma once

#include <string>

#include "worker/access/caller.hpp"
#include "worker/tools/door.hpp"

namespace portico {

// A path with its tools and switches. It is read from storage for each request, so a change bites at once.
struct Endpoint {
  std::string path;
  Door door = Door::integration;
  bool active = false;
  Selection<std::string> tools;
  bool structured_content = false;
};

// A caller at an endpoint that its credential opens.
struct Visit {
  Endpoint endpoint;
  Caller caller;
};

}  // namespace portico
