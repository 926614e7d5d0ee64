#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

// All members' logged minutes on each task, kept in step with the entries so that an estimate need not go through them.
class TaskTotals {
 public:
  explicit TaskTotals(const Workspace& workspace) : workspace_(workspace) {}

  // Asked in the order of the ids, it looks each block up once.
  [[nodiscard]] std::int64_t of(Id task_id);
  void add(Id task_id, std::int64_t minutes);

 private:
  using Block = std::vector<std::int64_t>;

  // Makes the task's block the current one, and gives its place there.
  [[nodiscard]] std::size_t seek(Id task_id);
  [[nodiscard]] std::string key() const;

  const Workspace& workspace_;
  std::size_t block_number_ = SIZE_MAX;
  // Null if none of its tasks has time; as long as the last that has needs.
  std::shared_ptr<const Block> block_;
};

}  // namespace portico::projects
