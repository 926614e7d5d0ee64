#pragma once

#include <string_view>

// Each target takes any bytes. It aborts on a finding, as the sanitizers do.
namespace portico::fuzz {

void fuzz_statement(std::string_view input);
void fuzz_values(std::string_view input);
void fuzz_openapi(std::string_view input);
void fuzz_backup(std::string_view input);
void fuzz_requests(std::string_view input);

// `evidence` is printed if it does not hold.
void expect(bool holds, std::string_view claim, std::string_view evidence = "");
void expect_utf8(std::string_view text);

// Takes what stands before the first `separator` off `text`, or else all of it.
std::string_view take_until(std::string_view& text, std::string_view separator);

}  // namespace portico::fuzz
