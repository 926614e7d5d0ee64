#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "shared/text/concat.hpp"

namespace portico::banking {

// The first few different warnings, and how many more there were.
class Warnings {
 public:
  static constexpr std::size_t most = 50;

  template <class... Parts>
  void add(const Parts&... parts) {
    if (messages_.size() == most) {
      ++left_out_;
    } else if (auto message = concat(parts...); !std::ranges::contains(messages_, message)) {
      messages_.push_back(std::move(message));
    }
  }

  [[nodiscard]] std::vector<std::string> take() {
    if (left_out_ > 0) messages_.push_back(concat("and ", left_out_, " more warnings"));
    return std::move(messages_);
  }

 private:
  std::vector<std::string> messages_;
  std::size_t left_out_ = 0;
};

}  // namespace portico::banking
