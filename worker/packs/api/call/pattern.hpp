#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace portico::api {

// A regular expression as JSON Schema has them, which is ECMAScript's, with bounds on its time and memory.
class Pattern {
 public:
  explicit Pattern(std::string_view source);

  [[nodiscard]] bool is_valid() const { return program_ != nullptr; }
  // Also false once matching has taken too long. `text` is UTF-8.
  [[nodiscard]] bool is_in(std::string_view text) const;

 private:
  std::shared_ptr<std::uint8_t> program_;
  // Shared by all the texts that it is tried on.
  mutable int patience_ = 200;
};

}  // namespace portico::api
