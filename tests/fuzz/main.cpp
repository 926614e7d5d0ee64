// `portico-fuzz TARGET [libFuzzer's arguments]` runs one fuzzer, as fuzz.mjs does.
// `portico-fuzz serve` answers the requests of a Node test under the sanitizers.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "shared/crypto.hpp"
#include "tests/fuzz/serve.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/memory_host.hpp"

using Callback = int (*)(const std::uint8_t* data, std::size_t size);
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, Callback callback);

namespace portico::fuzz {
namespace {

template <void (*target)(std::string_view)>
int run(const std::uint8_t* data, std::size_t size) {
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}

struct Target {
  std::string_view name;
  Callback callback;
};

// A bank file's format follows from its content, so the first two differ only in their seeds.
constexpr Target targets[]{{"camt", &run<fuzz_statement>}, {"tables", &run<fuzz_statement>},
                           {"values", &run<fuzz_values>},  {"openapi", &run<fuzz_openapi>},
                           {"backup", &run<fuzz_backup>},  {"requests", &run<fuzz_requests>}};

}  // namespace
}  // namespace portico::fuzz

int main(int count, char** arguments) {
  using namespace portico::fuzz;
  portico::testing::MemoryHost host;
  portico::start_crypto(host);

  const std::string_view name = count > 1 ? arguments[1] : "";
  if (name == "serve") return serve();
  const auto* target = std::ranges::find(targets, name, &Target::name);
  expect(target != std::end(targets), "the first argument names a target");
  arguments[1] = arguments[0];
  --count, ++arguments;
  return LLVMFuzzerRunDriver(&count, &arguments, target->callback);
}
