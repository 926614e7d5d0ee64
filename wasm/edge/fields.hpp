#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/http.hpp"
#include "wasm/abi.h"

// The module's side of the fields that wasm/abi.h describes.
namespace portico::edge {

[[nodiscard]] abi::Word pull_number();
[[nodiscard]] bool pull_flag();
[[nodiscard]] std::string pull_bytes();
[[nodiscard]] NamedValues pull_pairs();
[[nodiscard]] NamedValues pull_header_lines();

// Fields for the host to read. It only points at the bytes, so they must outlive the reading.
class Loan {
 public:
  Loan& number(std::size_t value);
  Loan& flag(bool value);
  Loan& bytes(std::string_view value);
  Loan& pairs(const NamedValues& values);

  [[nodiscard]] const abi::Word* words() const { return words_.data(); }

 private:
  std::vector<abi::Word> words_;
};

}  // namespace portico::edge
