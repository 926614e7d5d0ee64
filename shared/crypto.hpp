#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/host.hpp"

// All cryptography, on libsodium. Bytes travel in strings; randomness comes from the host alone.
namespace portico {

// Must run before any other function here. Running it again costs nothing.
void start_crypto(Host& host);

[[nodiscard]] std::string random_bytes(Host& host, std::size_t count);
// 256 random bits in hex, which survives a double click, a shell and a URL.
[[nodiscard]] std::string random_secret(Host& host);

[[nodiscard]] std::string to_hex(std::string_view bytes);
// The URL-safe alphabet, without padding.
[[nodiscard]] std::string to_base64url(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64url(std::string_view text);
// The standard alphabet, with padding.
[[nodiscard]] std::string to_base64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

[[nodiscard]] std::string sha256(std::string_view bytes);
[[nodiscard]] std::string hmac_sha256(std::string_view key, std::string_view bytes);
// 64 quick bits that tell texts apart (SipHash under a fixed key). Not for secrets.
[[nodiscard]] std::uint64_t fingerprint(std::string_view bytes);
// What is stored of a random secret. Such a secret cannot be guessed, so a fast hash is enough.
[[nodiscard]] std::string hash_secret(std::string_view secret);
// Takes the same time wherever they differ.
[[nodiscard]] bool equal_secrets(std::string_view a, std::string_view b);

// Argon2id with 19 MiB and two passes, in the PHC string format.
[[nodiscard]] std::string hash_password(Host& host, std::string_view password);
[[nodiscard]] bool verify_password(const std::string& hash, std::string_view password);

// A secret for `seal`, by the same Argon2id. The salt must have this size.
inline constexpr std::size_t salt_bytes = 16;
[[nodiscard]] std::string key_from_passphrase(std::string_view passphrase, std::string_view salt);

// XChaCha20-Poly1305 under a key derived from `secret`. `context` is not stored, and must be the same to unseal.
[[nodiscard]] std::string seal(Host& host, std::string_view secret, std::string_view context, std::string_view plain);
[[nodiscard]] std::optional<std::string> unseal(std::string_view secret, std::string_view context,
                                                std::string_view sealed);

}  // namespace portico
