#pragma once

#include "shared/store/store.hpp"
#include "worker/backup/transfer.hpp"

// The last phase of a restore. The whole file is checked and staged by then, so all that can still happen is an
// interruption, after which it goes on. The tenant serves nothing meanwhile.
namespace portico::backup {

[[nodiscard]] std::string staged_key(const Transfer& transfer, std::int64_t part);

// Does and commits a bounded part of the work. Returns whether that was the last.
[[nodiscard]] bool replace_some(Store& store, Transfer transfer);

}  // namespace portico::backup
