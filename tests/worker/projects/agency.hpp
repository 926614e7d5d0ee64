#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/worker/projects/studio.hpp"

namespace portico::testing {

// The members at paths that spaces separate, and likewise.
[[nodiscard]] std::string values(JsonView answer, std::string_view paths);

// A studio with one project for a client.
struct Agency : Studio {
  Agency();

  // The start of arguments about the project.
  [[nodiscard]] std::string on_project() const { return concat("'projectId':", project); }
  // These give ids.
  std::string log(std::string_view date, std::int64_t minutes, std::string_view more = "") const;
  std::string draft(std::string_view lines, std::string_view more = "") const;
  std::string issue(std::string_view lines, std::string_view more = "") const;

  void approve_all();
  Answer bill_project(std::string_view more = "") const;
  Answer finalize(std::string_view id) const { return owner.call("finalize_invoice", args("'id':", id)); }
  [[nodiscard]] Answer invoice(std::string_view id) const { return owner.call("get_invoice", args("'id':", id)); }

  std::string project;
};

// One line for that many cents.
[[nodiscard]] std::string line(std::int64_t cents, int vat_rate = 19);

}  // namespace portico::testing
