#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/result.hpp"

namespace portico::wasi {

enum class Command : std::uint8_t { help, init, stdio, call, import, export_tenant, restore };

struct Arguments {
  Command command = Command::help;
  std::vector<std::string> operands;
  std::string state = "/state";
  std::string endpoint;
  std::string account;
  std::string encoding;
  bool empty = false;
  bool keep_credentials = false;
};

[[nodiscard]] std::string_view usage();

// `words` are without the program's name.
[[nodiscard]] Result<Arguments> parse_arguments(std::span<const std::string_view> words);

}  // namespace portico::wasi
