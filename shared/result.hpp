#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <string>
#include <utility>

#include "shared/text/concat.hpp"

namespace portico {

enum class Code : std::uint8_t {
  invalid,
  not_found,
  conflict,
  too_large,
  unauthenticated,
  forbidden,
  too_often,
  not_available,
  internal,
};

// The message goes to the caller: it names the cause and the remedy, and holds no secret.
struct Error {
  Code code;
  std::string message;
  // For `too_often`.
  std::int32_t wait_seconds = 0;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Parts>
[[nodiscard]] std::unexpected<Error> fail(Code code, const Parts&... message) {
  return std::unexpected(Error{code, concat(message...)});
}

template <class... Parts>
[[nodiscard]] std::unexpected<Error> fail_for(std::chrono::seconds wait, const Parts&... message) {
  return std::unexpected(Error{Code::too_often, concat(message...), static_cast<std::int32_t>(wait.count())});
}

}  // namespace portico

// Yields the value of a Result, or returns its error from the enclosing function.
#define TRY(...) PORTICO_TRY_AS(PORTICO_JOIN(attempt_, __COUNTER__), __VA_ARGS__)

#define PORTICO_JOIN(a, b) PORTICO_JOIN_EXPANDED(a, b)
#define PORTICO_JOIN_EXPANDED(a, b) a##b
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is an identifier.
#define PORTICO_TRY_AS(name, ...)                               \
  __extension__({                                               \
    auto name = (__VA_ARGS__);                                  \
    if (!name) return std::unexpected(std::move(name).error()); \
    *std::move(name);                                           \
  })
// NOLINTEND(bugprone-macro-parentheses)
