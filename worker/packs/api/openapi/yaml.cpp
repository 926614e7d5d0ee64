#include "worker/packs/api/openapi/yaml.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <yaml.h>

#include "shared/json/json.hpp"
#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/api/openapi/limits.hpp"

namespace portico::api {
namespace {

std::string_view as_text(const yaml_char_t* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

// By YAML 1.2, which OpenAPI recommends: `no` and `2027-01-02` are texts.
std::string plain_to_json(std::string_view text) {
  if (text.empty() || text == "~" || equal_ignoring_case(text, "null")) return "null";
  if (equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false")) return lower_case(text);
  const bool is_number = (is_digit(text.front()) || text.front() == '-') &&
                         text.find_first_not_of("0123456789+-.eE") == std::string_view::npos && Json::parse(text);
  return is_number ? std::string(text) : JsonWriter().value(text).take();
}

class Converter {
 public:
  explicit Converter(File& file) : file_(file) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input(&parser_, &Converter::read, this);
    json_.reserve(std::min(file.size(), most_content_bytes));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { yaml_parser_delete(&parser_); }

  Result<std::string> run() {
    for (bool ended = false; !ended;) {
      yaml_event_t event;
      read_limit_ = offset_ + most_scalar_bytes;
      if (yaml_parser_parse(&parser_, &event) == 0) {
        if (offset_ > read_limit_) return fail(Code::too_large, "the document has a text of over 1 MiB");
        return at_line(parser_.problem_mark, parser_.problem ? parser_.problem : "cannot be read");
      }
      const auto taken = take(event);
      const auto mark = event.start_mark;
      ended = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
      yaml_event_delete(&event);
      if (!taken) return at_line(mark, taken.error().message);
    }
    return std::move(json_);
  }

 private:
  // A mapping or sequence that has begun.
  struct Open {
    std::size_t start;
    std::string anchor;
    bool is_mapping;
    bool expects_key = is_mapping;
    // The next value is that of the key `<<`.
    bool merges = false;
  };

  static int read(void* self, unsigned char* buffer, std::size_t size, std::size_t* size_read) {
    auto& converter = *static_cast<Converter*>(self);
    const auto bytes = converter.file_.read(converter.offset_, size);
    std::ranges::copy(bytes, buffer);
    *size_read = bytes.size();
    converter.offset_ += bytes.size();
    return converter.offset_ <= converter.read_limit_ ? 1 : 0;
  }

  static std::unexpected<Error> at_line(const yaml_mark_t& mark, std::string_view problem) {
    return fail(Code::invalid, "invalid YAML in line ", mark.line + 1, ": ", problem);
  }

  Result<> take(const yaml_event_t& event) {
    switch (event.type) {
      case YAML_MAPPING_START_EVENT:
        return begin(true, as_text(event.data.mapping_start.anchor));
      case YAML_SEQUENCE_START_EVENT:
        return begin(false, as_text(event.data.sequence_start.anchor));
      case YAML_MAPPING_END_EVENT:
      case YAML_SEQUENCE_END_EVENT:
        return end();
      case YAML_SCALAR_EVENT:
        return add_scalar(event);
      case YAML_ALIAS_EVENT: {
        const auto name = as_text(event.data.alias.anchor);
        const auto found = anchors_.find(name);
        if (found == anchors_.end()) return fail(Code::invalid, "the alias ", quote(name), " has no anchor before it");
        return add(found->second, "");
      }
      default:
        return {};
    }
  }

  [[nodiscard]] bool expects_key() const { return !open_.empty() && open_.back().expects_key; }

  Result<> add_scalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && !as_text(scalar.tag).ends_with(":str");
    if (expects_key() && is_plain && text == "<<") {
      open_.back().expects_key = false;
      open_.back().merges = true;
      return {};
    }
    return add(is_plain && !expects_key() ? plain_to_json(text) : JsonWriter().value(text).take(),
               as_text(scalar.anchor));
  }

  Result<> add(std::string_view json, std::string_view anchor) {
    if (expects_key() && !json.starts_with('"')) return fail(Code::invalid, "a key must be a text");
    TRY(spend(json.size() + 1));
    const auto start = json_.size();
    json_ += json;
    return finish_value(start, anchor);
  }

  Result<> begin(bool is_mapping, std::string_view anchor) {
    if (expects_key()) return fail(Code::invalid, "a key must be a text");
    if (open_.size() == most_nesting) return fail(Code::invalid, "it is nested over ", most_nesting, " levels deep");
    open_.push_back({json_.size(), std::string(anchor), is_mapping});
    json_ += is_mapping ? '{' : '[';
    return spend(3);
  }

  Result<> end() {
    const Open ended = std::move(open_.back());
    open_.pop_back();
    if (json_.ends_with(',')) json_.pop_back();
    json_ += ended.is_mapping ? '}' : ']';
    return finish_value(ended.start, ended.anchor);
  }

  Result<> finish_value(std::size_t start, std::string_view anchor) {
    if (!anchor.empty()) {
      constexpr std::size_t bookkeeping_bytes = 100;
      TRY(spend(json_.size() - start + anchor.size() + bookkeeping_bytes));
      anchors_.insert_or_assign(std::string(anchor), json_.substr(start));
    }
    if (open_.empty()) return {};
    Open& parent = open_.back();
    const bool was_key = std::exchange(parent.expects_key, parent.is_mapping && !parent.expects_key);
    if (std::exchange(parent.merges, false)) return merge(start, parent);
    json_ += was_key ? ':' : ',';
    return {};
  }

  // Of equal keys the last one counts, so what is merged goes to the front.
  Result<> merge(std::size_t start, const Open& into) {
    const auto merged = TRY(Json::parse(std::string_view(json_).substr(start)));
    json_.resize(start);
    for (const auto mapping : merged.is_array() ? merged.items() : std::vector<JsonView>{merged}) {
      if (!mapping.is_object()) return fail(Code::invalid, "only mappings can be merged");
      if (mapping.size() == 0) continue;
      // Moving what is there costs time as writing it does.
      TRY(spend(json_.size() - into.start));
      auto members = mapping.dump();
      members.back() = ',';
      json_.insert(into.start + 1, members, 1);
    }
    return {};
  }

  Result<> spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ <= most_content_bytes) return {};
    return fail(Code::too_large, "with its aliases written out, the document has over ", most_content_bytes / mebibyte,
                " MiB");
  }

  File& file_;
  yaml_parser_t parser_{};
  std::size_t offset_ = 0;
  std::size_t read_limit_ = 0;
  std::size_t spent_ = 0;
  std::string json_;
  std::vector<Open> open_;
  std::map<std::string, std::string, std::less<>> anchors_;
};

}  // namespace

Result<std::string> yaml_to_json(File& file) { return Converter(file).run(); }

}  // namespace portico::api
