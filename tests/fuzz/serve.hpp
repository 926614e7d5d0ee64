#pragma once

namespace portico::fuzz {

// Answers requests from standard input on standard output, and saves the tenant when they end. Its clock stands still.
// Each is a line of JSON, with the body in base64 and the `answers` to its outside calls. Returns the exit code.
[[nodiscard]] int serve();

}  // namespace portico::fuzz
