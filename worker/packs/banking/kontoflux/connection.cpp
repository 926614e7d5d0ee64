#include "worker/packs/banking/kontoflux/connection.hpp"

#include <algorithm>

#include "shared/store/single.hpp"
#include "worker/packs/banking/kontoflux/links.hpp"
#include "worker/services/secrets.hpp"

namespace portico::banking::kontoflux {
namespace {

// The key opens only for the address that it was given for.
std::string purpose_of(const Access& access) { return concat("kontoflux ", access.base_url, '/', access.workspace); }

}  // namespace

Result<> Connection::set_access(const Context& context, const Access& access) {
  workspace = access.workspace;
  base_url = access.base_url;
  sealed_key = TRY(seal_secret(context, purpose_of(access), access.key));
  return {};
}

Result<Access> Connection::access(const Context& context) const {
  if (!is_connected()) return fail(Code::conflict, "Kontoflux is not connected; call connect_kontoflux");
  Access access{base_url.value_or(""), workspace.value_or("")};
  access.key = TRY(open_secret(context, purpose_of(access), sealed_key));
  return access;
}

void Connection::report(std::string row, const Result<>& outcome) {
  std::erase_if(rejected, [&](const Rejection& rejection) { return rejection.row == row; });
  if (outcome) return;
  if (rejected.size() == most_reported) {
    more_rejected = true;
  } else {
    rejected.push_back({std::move(row), outcome.error().message});
  }
}

void forget_connection(Store& store) {
  store.erase(std::string(Connection::key));
  Links::erase_all(store);
}

Result<> release_import(Store& store, Id import_id) {
  const auto connection = load_single<Connection>(store);
  if (connection->import_id != import_id) return {};
  if (connection->is_connected()) {
    return fail(Code::conflict, "importId: the next sync would bring it back; first call disconnect_kontoflux");
  }
  forget_connection(store);
  return {};
}

}  // namespace portico::banking::kontoflux
