#pragma once

#include <span>

#include "worker/packs/banking/kontoflux/connection.hpp"

namespace portico::banking::kontoflux {

// Stores one page of a list, within the store's transaction. A row that cannot be read is reported in the connection,
// and does not hold up the others. Taking a page twice changes nothing.
[[nodiscard]] Result<> take_page(const Context& context, Connection& connection, const Progress& progress,
                                 std::span<const JsonView> rows);

}  // namespace portico::banking::kontoflux
