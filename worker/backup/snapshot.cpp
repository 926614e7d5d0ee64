#include "worker/backup/snapshot.hpp"

#include <utility>

#include "shared/schema/binary.hpp"

namespace portico::backup {
namespace {

// Leads a kept value. Without it, there was no such row.
constexpr char existed = '=';

}  // namespace

const Transfer* SnapshotHost::transfer() {
  if (!std::exchange(knows_transfer_, true)) transfer_ = host_.get(Transfer::key).and_then(unpack<Transfer>);
  return transfer_ ? &*transfer_ : nullptr;
}

void SnapshotHost::commit(const Changes& changes) {
  if (const Transfer* under_way = transfer(); under_way && under_way->phase == Phase::exporting) {
    keep_as_they_were(changes, *under_way);
  }
  host_.commit(changes);
  if (changes.contains(Transfer::key)) knows_transfer_ = false;
}

// In commits of their own: a kept value that equals the row does no harm, and deleted blocks need not fit in memory.
void SnapshotHost::keep_as_they_were(const Changes& changes, const Transfer& transfer) {
  const auto scratch = transfer.scratch();
  Changes kept;
  std::size_t bytes = 0;
  for (const auto& [key, value] : changes) {
    if (key < transfer.last_cursor || !is_lasting(key) || host_.get(scratch + key)) continue;
    const auto old = host_.get(key);
    kept[scratch + key] = old ? existed + *old : "";
    bytes += old ? old->size() : 0;
    if (bytes > most_row_bytes) {
      host_.commit(std::exchange(kept, {}));
      bytes = 0;
    }
  }
  if (!kept.empty()) host_.commit(kept);
}

std::optional<Row> SnapshotReader::next() {
  for (;;) {
    Row* current = current_.peek();
    Row* changed = changed_.peek();
    if (changed == nullptr || (current && current->key < changed->key)) {
      if (current == nullptr) return std::nullopt;
      Row row = std::move(*current);
      current_.pop();
      return row;
    }
    if (current && current->key == changed->key) current_.pop();
    Row row = std::move(*changed);
    changed_.pop();
    if (!row.value.empty()) return Row{std::move(row.key), row.value.substr(1)};
  }
}

}  // namespace portico::backup
