#pragma once

#include <cstddef>
#include <functional>

namespace portico::testing {

// How many rows the memory hosts hand out while `work` runs.
[[nodiscard]] std::size_t rows_read_by(const std::function<void()>& work);

}  // namespace portico::testing
