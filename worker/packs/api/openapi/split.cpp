#include "worker/packs/api/openapi/split.hpp"

#include <utility>
#include <vector>

#include <rapidjson/reader.h>

#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/replace.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/openapi/limits.hpp"
#include "worker/packs/api/openapi/yaml.hpp"

namespace portico::api {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method): RapidJSON names the members
// of a stream and of a handler.

// Ends early if a single value goes on for too long, since the reader would hold all of it.
class FileStream {
 public:
  using Ch = char;

  FileStream(File& file, std::size_t start) : file_(file), start_(start) { refill(); }

  [[nodiscard]] char Peek() const { return at_ < slice_.size() ? slice_[at_] : '\0'; }
  char Take() {
    const char taken = Peek();
    if (at_ == slice_.size()) return taken;
    if (++at_ == slice_.size()) refill();
    return taken;
  }
  [[nodiscard]] std::size_t Tell() const { return start_ + at_; }

  // Only for parsing in place.
  static char* PutBegin() { return nullptr; }
  static void Put(char) {}
  static std::size_t PutEnd(char*) { return 0; }

  void begin_value() { value_start_ = Tell(); }
  [[nodiscard]] bool is_overrun() const { return Tell() - value_start_ > most_scalar_bytes; }

 private:
  void refill() {
    constexpr std::size_t slice_bytes = std::size_t{64} * 1024;
    start_ += std::exchange(at_, 0);
    slice_ = is_overrun() ? "" : file_.read(start_, slice_bytes);
  }

  File& file_;
  std::string slice_;
  std::size_t start_;
  std::size_t at_ = 0;
  std::size_t value_start_ = 0;
};

class Splitter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Splitter> {
 public:
  explicit Splitter(FileStream& stream) : stream_(stream) {}

  bool Null() { return literal("null"); }
  bool Bool(bool value) { return literal(value ? "true" : "false"); }
  bool RawNumber(const char* digits, std::size_t size, bool) { return literal({digits, size}); }
  bool String(const char* letters, std::size_t size, bool) {
    if (!is_utf8({letters, size})) return false;
    if (keeps(size + 3)) out_.value(std::string_view(letters, size));
    return end_value();
  }
  bool Key(const char* letters, std::size_t size, bool) {
    if (!is_utf8({letters, size})) return false;
    if (depth_ == 0) {
      keys_.back().assign(letters, size);
    } else if (keeps(size + 3)) {
      out_.untrusted_key({letters, size});
    }
    return true;
  }
  bool StartObject() {
    if (depth_ == 0 && keys_.size() < part_depth(keys_)) {
      keys_.emplace_back();
      return true;
    }
    if (keeps(2)) out_.begin_object();
    return descend();
  }
  bool EndObject(std::size_t) {
    if (depth_ == 0) {
      keys_.pop_back();
      return true;
    }
    if (keeps(0)) out_.end_object();
    --depth_;
    return end_value();
  }
  bool StartArray() {
    if (keeps(2)) out_.begin_array();
    return descend();
  }
  bool EndArray(std::size_t) {
    if (keeps(0)) out_.end_array();
    --depth_;
    return end_value();
  }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

  Parts parts;
  std::string problem;

 private:
  bool refuse(std::string why) {
    problem = std::move(why);
    return false;
  }
  bool is_utf8(std::string_view text) { return !find_invalid_utf8(text) || refuse("is not in UTF-8"); }
  bool descend() { return ++depth_ <= most_nesting || refuse(concat("is nested over ", most_nesting, " levels deep")); }

  bool literal(std::string_view json) {
    if (keeps(json.size() + 1)) out_.raw(json);
    return end_value();
  }

  bool keeps(std::size_t bytes) {
    stream_.begin_value();
    part_bytes_ += bytes;
    return part_bytes_ <= most_part_bytes;
  }

  bool end_value() {
    if (depth_ > 0) return true;
    auto json = std::exchange(out_, {}).take();
    if (std::exchange(part_bytes_, 0) > most_part_bytes) json.clear();
    auto pointer = to_pointer(keys_);
    if (pointer.starts_with("/components/examples/") || pointer == "/webhooks" || pointer == "/x-webhooks") return true;
    constexpr std::size_t bookkeeping_bytes = 100;
    kept_bytes_ += pointer.size() + json.size() + bookkeeping_bytes;
    json.shrink_to_fit();
    parts.insert_or_assign(std::move(pointer), std::move(json));
    return kept_bytes_ <= most_content_bytes ||
           refuse(concat("has over ", most_content_bytes / mebibyte, " MiB of content; upload it in pieces"));
  }

  FileStream& stream_;
  // Those that lead to the current part.
  std::vector<std::string> keys_;
  // Within that part.
  std::size_t depth_ = 0;
  JsonWriter out_;
  std::size_t part_bytes_ = 0;
  std::size_t kept_bytes_ = 0;
};

Result<Parts> split_json(File& file, std::size_t start) {
  FileStream stream(file, start);
  Splitter splitter(stream);
  const auto parsed = rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, splitter);
  if (!splitter.problem.empty()) return fail(Code::invalid, "the document ", splitter.problem);
  if (stream.is_overrun()) return fail(Code::too_large, "the document has a text of over 1 MiB");
  if (parsed.IsError() || stream.Tell() != file.size()) {
    return fail(Code::invalid, "invalid JSON at byte ", (parsed.IsError() ? parsed.Offset() : stream.Tell()) + 1);
  }
  return std::move(splitter.parts);
}

}  // namespace

std::size_t part_depth(std::span<const std::string> keys) {
  if (keys.empty()) return 1;
  if (keys[0] == "paths") return 2;
  if (keys[0] != "components") return 1;
  return keys.size() > 1 && keys[1] == "securitySchemes" ? 2 : 3;
}

std::string to_pointer(std::span<const std::string> keys) {
  std::string pointer;
  for (const auto& key : keys) pointer += '/' + replace_all(replace_all(key, "~", "~0"), "/", "~1");
  return pointer;
}

Result<Parts> split_document(File& file) {
  const auto head = file.read(0, 1024);
  const auto start = head.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  if (trim(std::string_view(head).substr(start)).starts_with('{')) return split_json(file, start);
  const auto json = TRY(yaml_to_json(file));
  if (json.empty()) return fail(Code::invalid, "the document is empty");
  MemoryFile converted(json);
  return split_json(converted, 0);
}

}  // namespace portico::api
