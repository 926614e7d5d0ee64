#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace portico {

inline void append(std::string& out, std::string_view text) { out += text; }
inline void append(std::string& out, char letter) { out += letter; }
void append(std::string& out, std::integral auto number) { out += std::to_string(number); }

// Joins texts and whole numbers. std::format would add 260 KB to the module.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

}  // namespace portico
