#pragma once

#include <cstddef>

// What a document may hold. Together they keep an import under 64 MB.
namespace portico::api {

inline constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

inline constexpr std::size_t most_document_bytes = 25 * mebibyte;
// As compact JSON, without examples and webhooks.
inline constexpr std::size_t most_content_bytes = 12 * mebibyte;
// One path or component, and all of those that one operation refers to.
inline constexpr std::size_t most_part_bytes = 2 * mebibyte;
inline constexpr std::size_t most_scalar_bytes = mebibyte;
// With the references of all operations written out.
inline constexpr std::size_t most_work_bytes = 500 * mebibyte;
inline constexpr std::size_t most_nesting = 200;
inline constexpr std::size_t most_operations = 5000;

}  // namespace portico::api
