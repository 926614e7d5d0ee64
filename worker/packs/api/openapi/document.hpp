#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "shared/json/json.hpp"
#include "shared/store/store.hpp"
#include "worker/packs/api/openapi/split.hpp"

namespace portico::api {

// An OpenAPI document, of which only the parts in use are ever trees.
class Document {
 public:
  // Fails unless it is OpenAPI 3.0 or 3.1.
  [[nodiscard]] static Result<Document> read(File& file);
  // One that was saved under `key`, in that many blocks.
  Document(Store& store, std::string key, std::int64_t blocks)
      : store_(&store), key_(std::move(key)), blocks_(blocks) {}

  // Of a document that was just read.
  [[nodiscard]] std::vector<std::string> paths() const;

  // What these keys lead to, which may be nothing.
  [[nodiscard]] Result<JsonView> at(const std::vector<std::string>& keys);
  // The same for a section that many operations read, which counts as work each time.
  [[nodiscard]] Result<JsonView> section(const std::vector<std::string>& keys);
  // What a `$ref` names. Nothing outside the document is ever fetched.
  [[nodiscard]] Result<JsonView> resolve(std::string_view reference);
  // The node itself, or the end of its chain of references.
  [[nodiscard]] Result<JsonView> follow(JsonView node);

  // Counts the bytes parsed and written out, since a small document can refer to its parts very often. Fails from the
  // moment that they are too many.
  [[nodiscard]] Result<> add_work(std::size_t bytes);
  [[nodiscard]] Result<> check_work() const;

  // Between operations: views taken before it are no longer valid.
  void release();

  // Stores the parts that were looked at, gives up all of them, and returns the number of blocks.
  [[nodiscard]] std::int64_t save(Store& store, std::string_view key) &&;
  static void erase(Store& store, std::string_view key, std::int64_t blocks);

 private:
  explicit Document(Parts parts) : parts_(std::move(parts)) {}

  void load_block_of(std::string_view pointer);

  Parts parts_;
  std::map<std::string, Json, std::less<>> trees_;
  std::size_t tree_bytes_ = 0;
  std::set<std::string, std::less<>> used_;
  std::uint64_t work_ = 0;

  Store* store_ = nullptr;
  std::string key_;
  std::int64_t blocks_ = 0;
  std::set<std::size_t> loaded_blocks_;
};

}  // namespace portico::api
