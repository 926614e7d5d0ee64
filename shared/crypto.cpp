#include "shared/crypto.hpp"

#include <cstdlib>

#include <sodium.h>

namespace portico {
namespace {

constexpr std::size_t nonce_bytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;

constexpr unsigned passes = 2;
constexpr std::size_t memory_bytes = std::size_t{19} * 1024 * 1024;

const unsigned char* in(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* out(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

// libsodium draws from one global source. This lends it a host for the calls that need one.
class LentRandomness {
 public:
  explicit LentRandomness(Host& host) {
    static randombytes_implementation source{
        .implementation_name = [] { return "host"; }, .random = &random_word, .buf = &fill};
    lender = &host;
    randombytes_set_implementation(&source);
  }
  LentRandomness(const LentRandomness&) = delete;
  LentRandomness& operator=(const LentRandomness&) = delete;
  ~LentRandomness() { lender = nullptr; }

 private:
  static void fill(void* bytes, std::size_t count) {
    if (lender == nullptr) std::abort();
    lender->fill_random({static_cast<unsigned char*>(bytes), count});
  }
  static std::uint32_t random_word() {
    std::uint32_t word = 0;
    fill(&word, sizeof word);
    return word;
  }

  static inline Host* lender = nullptr;
};

std::string encode_base64(std::string_view bytes, int variant) {
  std::string text(sodium_base64_encoded_len(bytes.size(), variant) - 1, '\0');
  sodium_bin2base64(text.data(), text.size() + 1, in(bytes), bytes.size(), variant);
  return text;
}

std::optional<std::string> decode_base64(std::string_view text, int variant) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (text.empty()) return bytes;
  const char* const first = text.data();
  if (sodium_base642bin(out(bytes), bytes.size(), first, text.size(), nullptr, &size, nullptr, variant) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string sealing_key(std::string_view secret) {
  constexpr std::string_view purpose = "Portico sealing key";
  std::string key(crypto_aead_xchacha20poly1305_ietf_KEYBYTES, '\0');
  crypto_generichash(out(key), key.size(), in(secret), secret.size(), in(purpose), purpose.size());
  return key;
}

}  // namespace

void start_crypto(Host& host) {
  const LentRandomness randomness(host);
  if (sodium_init() < 0) std::abort();
}

std::string random_bytes(Host& host, std::size_t count) {
  std::string bytes(count, '\0');
  host.fill_random({out(bytes), count});
  return bytes;
}

std::string random_secret(Host& host) { return to_hex(random_bytes(host, 32)); }

std::string to_hex(std::string_view bytes) {
  std::string text(bytes.size() * 2, '\0');
  sodium_bin2hex(text.data(), text.size() + 1, in(bytes), bytes.size());
  return text;
}

std::string to_base64url(std::string_view bytes) {
  return encode_base64(bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

std::string to_base64(std::string_view bytes) { return encode_base64(bytes, sodium_base64_VARIANT_ORIGINAL); }

std::optional<std::string> from_base64url(std::string_view text) {
  return decode_base64(text, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

std::optional<std::string> from_base64(std::string_view text) {
  return decode_base64(text, sodium_base64_VARIANT_ORIGINAL);
}

std::string sha256(std::string_view bytes) {
  std::string digest(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256(out(digest), in(bytes), bytes.size());
  return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  std::string tag(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, in(key), key.size());
  crypto_auth_hmacsha256_update(&state, in(bytes), bytes.size());
  crypto_auth_hmacsha256_final(&state, out(tag));
  return tag;
}

std::uint64_t fingerprint(std::string_view bytes) {
  constexpr unsigned char key[crypto_shorthash_KEYBYTES]{};
  std::uint64_t hash = 0;
  static_assert(sizeof hash == crypto_shorthash_BYTES);
  crypto_shorthash(reinterpret_cast<unsigned char*>(&hash), in(bytes), bytes.size(), key);
  return hash;
}

std::string hash_secret(std::string_view secret) { return to_hex(sha256(secret)); }

bool equal_secrets(std::string_view a, std::string_view b) {
  return crypto_verify_32(in(sha256(a)), in(sha256(b))) == 0;
}

std::string hash_password(Host& host, std::string_view password) {
  const LentRandomness randomness(host);
  const std::string text(password);
  char hash[crypto_pwhash_STRBYTES];
  if (crypto_pwhash_argon2id_str(hash, text.c_str(), text.size(), passes, memory_bytes) != 0) std::abort();
  return hash;
}

bool verify_password(const std::string& hash, std::string_view password) {
  const std::string text(password);
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), text.c_str(), text.size()) == 0;
}

std::string key_from_passphrase(std::string_view passphrase, std::string_view salt) {
  static_assert(salt_bytes == crypto_pwhash_argon2id_SALTBYTES);
  std::string key(crypto_aead_xchacha20poly1305_ietf_KEYBYTES, '\0');
  const std::string text(passphrase);
  if (salt.size() != salt_bytes ||
      crypto_pwhash_argon2id(out(key), key.size(), text.c_str(), text.size(), in(salt), passes, memory_bytes,
                             crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0) {
    std::abort();
  }
  return key;
}

std::string seal(Host& host, std::string_view secret, std::string_view context, std::string_view plain) {
  auto sealed = random_bytes(host, nonce_bytes);
  sealed.resize(nonce_bytes + plain.size() + tag_bytes);
  crypto_aead_xchacha20poly1305_ietf_encrypt(out(sealed) + nonce_bytes, nullptr, in(plain), plain.size(), in(context),
                                             context.size(), nullptr, in(sealed), in(sealing_key(secret)));
  return sealed;
}

std::optional<std::string> unseal(std::string_view secret, std::string_view context, std::string_view sealed) {
  if (sealed.size() < nonce_bytes + tag_bytes) return std::nullopt;
  const auto cipher = sealed.substr(nonce_bytes);
  std::string plain(cipher.size() - tag_bytes, '\0');
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(out(plain), nullptr, nullptr, in(cipher), cipher.size(), in(context),
                                                 context.size(), in(sealed), in(sealing_key(secret))) != 0) {
    return std::nullopt;
  }
  return plain;
}

}  // namespace portico
