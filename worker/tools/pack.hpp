#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/migration.hpp"
#include "shared/store/record.hpp"
#include "worker/jobs/job.hpp"
#include "worker/tools/door.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

struct Toolset {
  Door door;
  std::span<const Tool> tools;
};

// A record to which access can be limited.
struct Grantable {
  Id id;
  std::string label;
};

// All that one part of the product adds to the server.
struct Pack {
  std::string_view name;
  std::vector<Toolset> toolsets;
  std::vector<const JobKind*> jobs;
  std::vector<Migration> migrations;
  std::vector<Grantable> (*bank_accounts)(Store& store) = nullptr;
  // What every new tenant starts with, and what a demo tenant has on top.
  Result<> (*set_up)(Context& context) = nullptr;
  Result<> (*add_demo_data)(Context& context) = nullptr;
};

}  // namespace portico
