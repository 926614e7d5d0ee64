#include "worker/packs/projects/time/task_totals.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "worker/packs/projects/records/block_rows.hpp"

namespace portico::projects {

std::string TaskTotals::key() const {
  return key_of_block(block_number_, "workspace/", workspace_.organization_id, "/task/logged/");
}

std::size_t TaskTotals::seek(Id task_id) {
  constexpr std::size_t tasks_in_a_block = 256;
  const auto number = static_cast<std::size_t>(task_id - workspace_.first_id());
  if (std::exchange(block_number_, number / tasks_in_a_block) != number / tasks_in_a_block) {
    block_ = load_block<Block>(workspace_, key(), [](const std::string& bytes) -> std::optional<Block> {
      if (bytes.empty() || bytes.size() % sizeof(std::int64_t) != 0) return std::nullopt;
      Block block(bytes.size() / sizeof(std::int64_t));
      std::memcpy(block.data(), bytes.data(), bytes.size());
      return block;
    });
  }
  return number % tasks_in_a_block;
}

std::int64_t TaskTotals::of(Id task_id) {
  const auto place = seek(task_id);
  return block_ && place < block_->size() ? (*block_)[place] : 0;
}

void TaskTotals::add(Id task_id, std::int64_t minutes) {
  const auto place = seek(task_id);
  auto block = block_ ? *block_ : Block();
  block.resize(std::max(block.size(), place + 1));
  block[place] += minutes;
  workspace_.store.put(key(), {reinterpret_cast<const char*>(block.data()), std::span(block).size_bytes()});
  block_ = std::make_shared<const Block>(std::move(block));
}

}  // namespace portico::projects
