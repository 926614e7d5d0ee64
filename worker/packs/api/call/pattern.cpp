#include "worker/packs/api/call/pattern.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <utf8proc.h>

// What QuickJS's engine asks of its host.
extern "C" {
#include <libregexp.h>

// A pattern has at most 1,000 bytes, which bounds how deep its compiler recurses.
int lre_check_stack_overflow(void*, size_t) { return 0; }

// Asked every 10,000 steps.
int lre_check_timeout(void* opaque) { return --*static_cast<int*>(opaque) < 0 ? 1 : 0; }

void* lre_realloc(void*, void* ptr, size_t size) {
  constexpr std::size_t most_bytes = std::size_t{4} * 1024 * 1024;
  if (size > most_bytes) return nullptr;
  if (size > 0) return std::realloc(ptr, size);
  std::free(ptr);
  return nullptr;
}
}

namespace portico::api {
namespace {

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    if (length <= 0) break;
    text.remove_prefix(static_cast<std::size_t>(length));
    if (point > 0xFFFF) units += static_cast<char16_t>(0xD7C0 + (point >> 10));
    units += static_cast<char16_t>(point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
  }
  return units;
}

}  // namespace

Pattern::Pattern(std::string_view source) {
  const std::string terminated(source);
  // Unicode mode is the standard's, but refuses needless escapes such as `\-`, which many documents have.
  for (const int flags : {LRE_FLAG_UNICODE, 0}) {
    int size = 0;
    std::array<char, 64> problem{};
    auto* program =
        lre_compile(&size, problem.data(), problem.size(), terminated.c_str(), terminated.size(), flags, nullptr);
    if (program == nullptr) continue;
    program_.reset(program, [](std::uint8_t* bytes) { std::free(bytes); });
    return;
  }
}

bool Pattern::is_in(std::string_view text) const {
  constexpr int utf16 = 1;
  const auto units = to_utf16(text);
  std::vector<std::uint8_t*> captures(2 * static_cast<std::size_t>(lre_get_capture_count(program_.get())));
  return lre_exec(captures.data(), program_.get(), reinterpret_cast<const std::uint8_t*>(units.data()), 0,
                  static_cast<int>(units.size()), utf16, &patience_) == 1;
}

}  // namespace portico::api
