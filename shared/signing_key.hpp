#pragma once

#include <array>
#include <string>
#include <string_view>

namespace portico {

// Ed25519, on libsodium.
class SigningKey {
 public:
  // The same secret always gives the same key.
  explicit SigningKey(std::string_view secret);

  [[nodiscard]] std::string public_key() const { return {public_.begin(), public_.end()}; }
  [[nodiscard]] std::string sign(std::string_view message) const;

 private:
  std::array<unsigned char, 32> public_{};
  std::array<unsigned char, 64> secret_{};
};

}  // namespace portico
