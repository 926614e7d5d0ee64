#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "shared/host.hpp"

namespace portico::backup {

// Sorts after every key.
inline constexpr std::string_view end_of_keys = "\x7f";

// False for the rows of work in progress, which are no part of a tenant's data.
[[nodiscard]] bool is_lasting(std::string_view key);

// Reads the lasting rows under a prefix, in order and without the prefix. A row can have 2 MB, so it holds only a few.
class RowReader {
 public:
  RowReader(Host& host, std::string prefix, std::string_view from);

  // Null at the end.
  [[nodiscard]] Row* peek();
  void pop() { waiting_.pop_front(); }

 private:
  Host& host_;
  std::string prefix_;
  KeyRange unread_;
  std::deque<Row> waiting_;
};

}  // namespace portico::backup
