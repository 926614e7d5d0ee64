#include "worker/packs/api/openapi/document.hpp"

#include <algorithm>
#include <utility>

#include "shared/bytes.hpp"
#include "shared/crypto.hpp"
#include "shared/http.hpp"
#include "shared/store/block.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/replace.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/openapi/limits.hpp"

namespace portico::api {
namespace {

// A part's block follows from its name, so there is no index to read first.
std::size_t block_of(std::string_view pointer, std::int64_t blocks) {
  return static_cast<std::size_t>(fingerprint(pointer) % static_cast<std::uint64_t>(blocks));
}

std::vector<std::string> keys_of(std::string_view pointer) {
  std::vector<std::string> keys;
  for (const auto key : split(pointer, '/')) keys.push_back(replace_all(replace_all(key, "~1", "/"), "~0", "~"));
  return keys;
}

std::string percent_decode(std::string_view text) {
  const auto fields = parse_form("x=" + replace_all(replace_all(text, "+", "%2B"), "&", "%26"));
  return fields && !fields->empty() ? fields->front().second : concat(text);
}

}  // namespace

Result<Document> Document::read(File& file) {
  Document document(TRY(split_document(file)));
  if (document.parts_.contains("/swagger")) {
    return fail(Code::invalid, "this is a Swagger 2.0 document; convert it to OpenAPI 3.0 or 3.1");
  }
  const auto stated = TRY(document.at({"openapi"}));
  const auto version = stated.text() ? concat(*stated.text()) : stated.dump();
  if (!stated.is_given()) return fail(Code::invalid, "this is no OpenAPI document: it lacks the member openapi");
  if (!version.starts_with("3.0") && !version.starts_with("3.1")) {
    return fail(Code::invalid, "openapi: must be 3.0 or 3.1, not ", quote(version));
  }
  return document;
}

std::vector<std::string> Document::paths() const {
  std::vector<std::string> paths;
  for (const auto& [pointer, json] : parts_) {
    if (pointer.starts_with("/paths/~1")) paths.push_back(keys_of(pointer).back());
  }
  return paths;
}

void Document::load_block_of(std::string_view pointer) {
  if (blocks_ == 0) return;
  const auto index = block_of(pointer, blocks_);
  if (!loaded_blocks_.insert(index).second) return;
  const auto bytes = read_block(*store_, concat(key_, index));
  for (ByteReader in(bytes); !in.at_end() && in.intact();) {
    const auto name = in.text();
    parts_.emplace(name, in.text());
  }
}

Result<JsonView> Document::at(const std::vector<std::string>& keys) {
  const auto depth = std::min(part_depth(keys), keys.size());
  const auto pointer = to_pointer(std::span(keys).first(depth));
  auto tree = trees_.find(pointer);
  if (tree == trees_.end()) {
    load_block_of(pointer);
    const auto part = parts_.find(pointer);
    if (part == parts_.end()) return JsonView();
    if (part->second.empty() || tree_bytes_ + part->second.size() > most_part_bytes) {
      return fail(Code::too_large, "with ", quote(pointer), " its definition has over 2 MiB");
    }
    TRY(add_work(part->second.size()));
    const auto parsed = Json::parse(part->second);
    if (!parsed) return fail(Code::invalid, "in ", quote(pointer), ", ", parsed.error().message);
    tree_bytes_ += part->second.size();
    used_.insert(pointer);
    tree = trees_.emplace(pointer, *parsed).first;
  }
  JsonView node = tree->second;
  for (const auto& key : std::span(keys).subspan(depth)) {
    node = node.is_array() ? node[static_cast<std::size_t>(parse_integer(key).value_or(-1))] : node[key];
  }
  return node;
}

Result<JsonView> Document::section(const std::vector<std::string>& keys) {
  const auto node = TRY(at(keys));
  TRY(add_work(node.dump().size()));
  return node;
}

Result<JsonView> Document::resolve(std::string_view reference) {
  TRY(add_work(reference.size()));
  if (!reference.starts_with("#/")) {
    return fail(Code::invalid, "it refers to ", quote(reference),
                "; bundle the document into one file with #/ references");
  }
  const auto node = TRY(at(keys_of(percent_decode(reference.substr(1)))));
  if (!node.exists()) return fail(Code::invalid, "it refers to ", quote(reference), ", which the document lacks");
  return node;
}

Result<JsonView> Document::follow(JsonView node) {
  constexpr int most_hops = 16;
  for (int hops = 0; hops < most_hops; ++hops) {
    const auto reference = node["$ref"].text();
    if (!reference) return node;
    node = TRY(resolve(*reference));
    TRY(add_work(node.dump().size()));
  }
  return fail(Code::invalid, "its references run in a circle");
}

Result<> Document::add_work(std::size_t bytes) {
  work_ += bytes;
  return check_work();
}

Result<> Document::check_work() const {
  if (work_ <= most_work_bytes) return {};
  return fail(Code::too_large, "the document has over ", most_work_bytes / mebibyte,
              " MiB with its references written out; upload it in pieces");
}

void Document::release() {
  // Neighbouring operations share most of their components, so a few trees are worth keeping.
  if (tree_bytes_ < most_part_bytes / 8) return;
  trees_.clear();
  tree_bytes_ = 0;
}

std::int64_t Document::save(Store& store, std::string_view key) && {
  constexpr std::size_t usual_block_bytes = std::size_t{128} * 1024;
  trees_.clear();
  std::erase_if(parts_, [this](const auto& part) { return !used_.contains(part.first); });
  std::size_t bytes = 0;
  for (const auto& [pointer, json] : parts_) bytes += json.size();
  const auto count = static_cast<std::int64_t>(bytes / usual_block_bytes) + 1;

  std::vector<ByteWriter> blocks(static_cast<std::size_t>(count));
  for (auto& [pointer, json] : parts_) blocks[block_of(pointer, count)].text(pointer).text(std::exchange(json, {}));
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    replace_block(store, concat(key, index), blocks[index].take());
  }
  return count;
}

void Document::erase(Store& store, std::string_view key, std::int64_t blocks) {
  for (std::int64_t index = 0; index < blocks; ++index) erase_block(store, concat(key, index));
}

}  // namespace portico::api
