#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/store/record.hpp"

namespace portico {

// Everything, including what is added later; or just the listed items.
template <class T>
class Selection {
 public:
  // Nothing.
  Selection() = default;
  Selection(bool all, std::vector<T> items) : all_(all), items_(std::move(items)) {}
  [[nodiscard]] static Selection everything() { return {true, {}}; }

  [[nodiscard]] bool contains(const auto& item) const { return all_ || std::ranges::contains(items_, item); }

 private:
  bool all_ = false;
  std::vector<T> items_;
};

// Who is behind a request, once its credential has been checked.
struct Caller {
  // Names the credential, as in `integration_key/7`. Limits count against it, and sealed state is bound to it.
  std::string credential;
  // Applied where bank data is read, not in each tool.
  Selection<Id> bank_accounts;
};

}  // namespace portico
