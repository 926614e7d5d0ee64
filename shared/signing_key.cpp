#include "shared/signing_key.hpp"

#include <sodium.h>

#include "shared/crypto.hpp"

namespace portico {

SigningKey::SigningKey(std::string_view secret) {
  static_assert(sizeof public_ == crypto_sign_PUBLICKEYBYTES && sizeof secret_ == crypto_sign_SECRETKEYBYTES);
  const auto seed = sha256(secret);
  crypto_sign_seed_keypair(public_.data(), secret_.data(), reinterpret_cast<const unsigned char*>(seed.data()));
}

std::string SigningKey::sign(std::string_view message) const {
  std::array<unsigned char, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr, reinterpret_cast<const unsigned char*>(message.data()),
                       message.size(), secret_.data());
  return {signature.begin(), signature.end()};
}

}  // namespace portico
