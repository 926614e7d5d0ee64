#include "wasm/wasi/documents.hpp"

#include "wasm/wasi/files.hpp"

namespace portico::wasi {

Result<Json> read_document(const std::string& path) {
  Json document = Json::parse(TRY(read_small_file(path))).value_or(Json());
  if (!document.is_object()) return fail(Code::invalid, path, " is damaged: it does not hold a JSON object");
  return document;
}

Result<> write_document(const std::string& path, std::string_view json) {
  return replace_file(path, TRY(Json::parse(json)).indented() + '\n');
}

}  // namespace portico::wasi
