#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "shared/result.hpp"

// The JSON that the commands handle as the server's client: its answers, and the files in the state folder.
namespace portico::wasi {

using Document = nlohmann::json;

// Not an object, and so without members, if `text` is not JSON.
[[nodiscard]] Document parse_document(std::string_view text);
[[nodiscard]] std::string serialise(const Document& document, int indent = -1);

[[nodiscard]] Result<Document> read_document(const std::string& path);
[[nodiscard]] Result<> write_document(const std::string& path, const Document& document);

// Null, or empty, unless each name leads to a member.
[[nodiscard]] const Document& value_at(const Document& document, std::initializer_list<std::string_view> names);
[[nodiscard]] std::string text_at(const Document& document, std::initializer_list<std::string_view> names);

}  // namespace portico::wasi
