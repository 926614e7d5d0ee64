#include "shared/crypto.hpp"

#include <doctest/doctest.h>

#include "tests/support/memory_host.hpp"

namespace portico::testing {
namespace {

struct WithCrypto {
  MemoryHost host;

  WithCrypto() { start_crypto(host); }
};

TEST_CASE_FIXTURE(WithCrypto, "hashes and encodings give the published values") {
  CHECK(hash_secret("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(to_base64url("\xfb\xff") == "-_8");
  CHECK(from_base64url("-_8") == "\xfb\xff");
  CHECK(from_base64("+/8=") == "\xfb\xff");
  for (const auto* text : {"+/8", "-_8=", "-_9", "A", "-_ 8"}) CHECK_MESSAGE(!from_base64url(text), text);
  CHECK(equal_secrets("abc", "abc"));
  CHECK(!equal_secrets("abc", "abcd"));
  CHECK(random_secret(host).size() == 64);
}

TEST_CASE_FIXTURE(WithCrypto, "what is sealed opens only unchanged, under the same secret and context") {
  const auto sealed = seal(host, "secret", "context", "plain");
  CHECK(!sealed.contains("plain"));
  CHECK(sealed != seal(host, "secret", "context", "plain"));
  CHECK(unseal("secret", "context", sealed) == "plain");
  CHECK(unseal("secret", "", seal(host, "secret", "", "")) == "");
  CHECK(!unseal("Secret", "context", sealed));
  CHECK(!unseal("secret", "Context", sealed));
  for (std::size_t at = 0; at < sealed.size(); ++at) {
    auto changed = sealed;
    changed[at] = static_cast<char>(~changed[at]);
    CHECK(!unseal("secret", "context", changed));
    CHECK(!unseal("secret", "context", sealed.substr(0, at)));
  }
}

TEST_CASE_FIXTURE(WithCrypto, "a password is kept as Argon2id with 19 MiB and two passes") {
  const auto hash = hash_password(host, "correct horse");
  CHECK(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
  CHECK(verify_password(hash, "correct horse"));
  CHECK(!verify_password(hash, std::string_view("correct horse\0!", 15)));
  CHECK(!verify_password("", ""));
}

}  // namespace
}  // namespace portico::testing
