#include "wasm/edge/fields.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace portico::edge {

abi::Word pull_number() { return portico_next(); }

bool pull_flag() { return pull_number() != 0; }

std::string pull_bytes() {
  std::string bytes;
  const abi::Word room = pull_number();
  if (room == 0) return bytes;
  bytes.resize_and_overwrite(room, [room](char* destination, std::size_t) { return portico_copy(destination, room); });
  return bytes;
}

NamedValues pull_pairs() {
  NamedValues pairs(pull_number());
  for (auto& [name, value] : pairs) {
    name = pull_bytes();
    value = pull_bytes();
  }
  return pairs;
}

NamedValues pull_header_lines() {
  const std::string lines = pull_bytes();
  NamedValues headers;
  headers.reserve(static_cast<std::size_t>(std::ranges::count(lines, '\n')));
  for (std::string_view rest = lines; !rest.empty();) {
    const std::size_t colon = rest.find(':');
    const std::size_t end = rest.find('\n');
    headers.emplace_back(rest.substr(0, colon), rest.substr(colon + 1, end - colon - 1));
    rest.remove_prefix(end + 1);
  }
  return headers;
}

Loan& Loan::number(std::size_t value) {
  words_.push_back(value);
  return *this;
}

Loan& Loan::flag(bool value) { return number(value ? 1 : 0); }

Loan& Loan::bytes(std::string_view value) {
  return number(std::bit_cast<std::uintptr_t>(value.data())).number(value.size());
}

Loan& Loan::pairs(const NamedValues& values) {
  number(values.size());
  for (const auto& [name, value] : values) bytes(name).bytes(value);
  return *this;
}

}  // namespace portico::edge
