#pragma once

#include <cstddef>
#include <memory>
#include <variant>

#include "shared/step.hpp"
#include "shared/store/spool.hpp"
#include "worker/jobs/job.hpp"

namespace portico {

// Takes one step of a body that is a file, and stages it in storage: the whole file, or what to ask the host for.
[[nodiscard]] Result<std::variant<std::unique_ptr<Spool>, ReadBody>> receive_upload(Store& store, const Step& step,
                                                                                    std::size_t most_bytes);

// Deletes what interrupted uploads have left behind for an hour.
extern const JobKind sweep_spools;

}  // namespace portico
