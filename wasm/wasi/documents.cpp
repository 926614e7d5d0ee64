#include "wasm/wasi/documents.hpp"

#include "wasm/wasi/files.hpp"

namespace portico::wasi {

Document parse_document(std::string_view text) { return Document::parse(text, nullptr, /*allow_exceptions=*/false); }

std::string serialise(const Document& document, int indent) {
  return document.dump(indent, ' ', /*ensure_ascii=*/false, Document::error_handler_t::replace);
}

Result<Document> read_document(const std::string& path) {
  Document document = parse_document(TRY(read_small_file(path)));
  if (!document.is_object()) return fail(Code::invalid, path, " is damaged: it does not hold a JSON object");
  return document;
}

Result<> write_document(const std::string& path, const Document& document) {
  return replace_file(path, serialise(document, 2) + '\n');
}

const Document& value_at(const Document& document, std::initializer_list<std::string_view> names) {
  static const Document absent;
  const Document* value = &document;
  for (const std::string_view name : names) {
    const auto member = value->find(name);
    if (member == value->end()) return absent;
    value = &*member;
  }
  return *value;
}

std::string text_at(const Document& document, std::initializer_list<std::string_view> names) {
  const Document& value = value_at(document, names);
  return value.is_string() ? value.get<std::string>() : std::string();
}

}  // namespace portico::wasi
