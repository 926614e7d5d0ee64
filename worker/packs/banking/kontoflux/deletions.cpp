#include "worker/packs/banking/kontoflux/deletions.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "shared/store/single.hpp"
#include "worker/packs/banking/kontoflux/links.hpp"
#include "worker/packs/banking/kontoflux/rows.hpp"

namespace portico::banking::kontoflux {
namespace {

constexpr Id highest_id = std::numeric_limits<Id>::max();

}  // namespace

void note_deletions(Store& store, Connection& connection, Id after, std::span<const JsonView> rows, bool is_last) {
  std::vector<Id> listed;
  for (const JsonView row : rows) {
    const auto id = read_id(row);
    // It may be any of the missing ones.
    if (!id) return;
    listed.push_back(*id);
  }
  if (listed.empty()) return;
  Links links(store);
  links.for_each(after, is_last ? highest_id : listed.back(), [&](Id theirs, Link link) {
    if (theirs == after || link.content == Link::deleted || std::ranges::binary_search(listed, theirs)) return;
    links.set(theirs, {link.transaction, Link::deleted});
    ++connection.deleted_count;
    if (connection.deleted.size() < Connection::most_reported) connection.deleted.push_back(link.transaction);
  });
  links.save();
}

UndoSummary remove_deleted(Store& store) {
  Connection connection = *load_single<Connection>(store);
  if (connection.deleted_count == 0 || !connection.import_id) return {};
  std::vector<Id> transactions;
  Links links(store);
  links.for_each(0, highest_id, [&](Id theirs, Link link) {
    if (link.content != Link::deleted) return;
    transactions.push_back(link.transaction);
    links.erase(theirs);
  });
  links.save();
  connection.deleted.clear();
  connection.deleted_count = 0;
  save_single(store, connection);
  return undo_transactions(store, *connection.import_id, transactions);
}

}  // namespace portico::banking::kontoflux
