// A backup file. No fuzzer guesses a seal, so the input is also sealed as the rows of a file from another tenant.
#include <string>

#include "shared/crypto.hpp"
#include "shared/schema/binary.hpp"
#include "shared/text/concat.hpp"
#include "tests/fuzz/sandbox.hpp"
#include "tests/fuzz/targets.hpp"
#include "worker/backup/file.hpp"

namespace portico::fuzz {
namespace {

// A tenant that waits for part 1.
struct Restore {
  Restore() {
    sandbox.create_tenant("keys");
    const auto first =
        backup::seal_first_part(host, "passphrase", {.format = 1, .tenant_secret = "another", .origin = "elsewhere"});
    key = first.key;
    const auto begun = sandbox.act(
        "begin_restore", concat(R"({"passphrase":"passphrase","firstPart":")", to_base64(first.bytes), "\"}"));
    expect(begun.status == 200, "the restore begins", begun.body);
    sandbox.checkpoint();
  }

  testing::MemoryHost host;
  Sandbox sandbox;
  std::string key;
};

}  // namespace

void fuzz_backup(std::string_view input) {
  static Restore restore;
  auto& [host, sandbox, key] = restore;
  // Cut off within the salt, since deriving a key would take all the time.
  constexpr std::size_t before_the_key = 36;
  expect(!backup::open_first_part("passphrase", input.substr(0, before_the_key)), "a cut-off file is refused");
  std::ignore = unpack<backup::Label>(input);
  expect(!backup::open_part(key, 1, input), "a part without a seal is refused");

  sandbox.go_back();
  const auto part = backup::seal_part(host, key, 1, {std::string(input), true});
  const bool is_staged = sandbox.act("stage_restore?transferId=1", part).status == 200;
  const auto finished = sandbox.act("finish_restore", R"({"transferId":1})");
  expect((finished.status == 200) == is_staged, "only a checked file is restored", finished.body);
  // One request clears this little tenant, and the next fills it.
  sandbox.send({"GET", "/healthz"});
  const auto health = sandbox.send({"GET", "/healthz"});
  expect(health.status == 200, "the tenant is in service afterwards", health.body);
}

}  // namespace portico::fuzz
