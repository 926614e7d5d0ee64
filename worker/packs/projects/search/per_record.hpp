#pragma once

#include <cstddef>
#include <vector>

#include "worker/packs/projects/records/sheet.hpp"

namespace portico::projects {

// A value for each id that the organisation has given to a record of one type.
template <class T>
class PerRecord {
 public:
  PerRecord(const Workspace& workspace, const EntitySchema& schema)
      : first_id_(workspace.first_id()), values_(position(Sheet(workspace, schema).last_id()) + 1) {}

  [[nodiscard]] T& operator[](Id id) { return values_[position(id)]; }
  [[nodiscard]] const T& operator[](Id id) const { return values_[position(id)]; }

 private:
  [[nodiscard]] std::size_t position(Id id) const { return static_cast<std::size_t>(id - first_id_); }

  Id first_id_;
  std::vector<T> values_;
};

}  // namespace portico::projects
