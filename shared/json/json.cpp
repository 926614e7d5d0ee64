#include "shared/json/json.hpp"

#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "shared/text/utf8.hpp"

namespace portico {
namespace {

using Tree = nlohmann::json;

// Runs before the parser, so that a hostile document costs one quick pass and no memory.
Result<> check_limits(std::string_view text) {
  std::size_t depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\0') {
      // The parser would take it for the end of the text.
      return fail(Code::invalid, "invalid JSON: a NUL character at byte ", at + 1);
    }
    if (in_string) {
      if (c == '\\') ++at;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '[' || c == '{') {
      ++values;
      if (++depth > Json::most_depth) {
        return fail(Code::invalid, "the JSON is nested more than ", Json::most_depth, " levels deep");
      }
    } else if (c == ']' || c == '}') {
      if (depth > 0) --depth;
    } else if (c == ',') {
      ++values;
    }
    if (values > Json::most_values) return fail(Code::invalid, "the JSON has more than ", Json::most_values, " values");
  }
  return {};
}

// Without exceptions, only the event interface tells where a document is broken.
struct FaultFinder final : Tree::json_sax_t {
  std::size_t fault = 0;

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return true; }
  bool key(string_t&) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(std::size_t position, const std::string&, const Tree::exception&) override {
    fault = position;
    return false;
  }
};

}  // namespace

Result<Json> Json::parse(std::string_view text) {
  if (const auto at = find_invalid_utf8(text)) return fail(Code::invalid, "invalid UTF-8 at byte ", *at + 1);
  TRY(check_limits(text));
  auto tree = std::make_shared<const Tree>(Tree::parse(text, nullptr, false));
  if (!tree->is_discarded()) return Json(std::move(tree));

  FaultFinder finder;
  Tree::sax_parse(text, &finder);
  if (finder.fault > text.size()) return fail(Code::invalid, "invalid JSON: the text ends too early");
  return fail(Code::invalid, "invalid JSON at byte ", finder.fault);
}

bool JsonView::is_null() const { return exists() && value_->is_null(); }
bool JsonView::is_number() const { return exists() && value_->is_number(); }
bool JsonView::is_array() const { return exists() && value_->is_array(); }
bool JsonView::is_object() const { return exists() && value_->is_object(); }

std::optional<bool> JsonView::boolean() const {
  if (!exists() || !value_->is_boolean()) return std::nullopt;
  return value_->get<bool>();
}

std::optional<std::int64_t> JsonView::integer() const {
  if (!is_number()) return std::nullopt;
  if (value_->is_number_float()) {
    constexpr double largest_exact = 9'007'199'254'740'991.0;
    const auto number = value_->get<double>();
    if (std::trunc(number) != number || std::abs(number) > largest_exact) return std::nullopt;
  } else if (value_->is_number_unsigned() &&
             std::cmp_greater(value_->get<std::uint64_t>(), std::numeric_limits<std::int64_t>::max())) {
    return std::nullopt;
  }
  return value_->get<std::int64_t>();
}

std::optional<std::string_view> JsonView::text() const {
  if (!exists() || !value_->is_string()) return std::nullopt;
  return value_->get_ref<const std::string&>();
}

std::size_t JsonView::size() const { return is_array() || is_object() ? value_->size() : 0; }

JsonView JsonView::operator[](std::string_view key) const {
  if (!is_object()) return {};
  const auto found = value_->find(key);
  return found == value_->end() ? JsonView() : JsonView(&*found);
}

JsonView JsonView::operator[](std::size_t index) const {
  return is_array() && index < size() ? JsonView(&(*value_)[index]) : JsonView();
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> items;
  if (!is_array()) return items;
  items.reserve(size());
  for (const auto& item : *value_) items.push_back(JsonView(&item));
  return items;
}

std::vector<std::pair<std::string_view, JsonView>> JsonView::members() const {
  std::vector<std::pair<std::string_view, JsonView>> members;
  if (!is_object()) return members;
  members.reserve(size());
  for (const auto& [key, value] : value_->get_ref<const Tree::object_t&>()) members.emplace_back(key, JsonView(&value));
  return members;
}

Json JsonView::without(std::string_view key) const {
  if (!exists()) return {};
  auto copy = std::make_shared<Tree>(*value_);
  if (is_object()) copy->erase(key);
  return Json(std::move(copy));
}

std::string JsonView::dump() const { return exists() ? value_->dump() : "null"; }
std::string JsonView::indented() const { return exists() ? value_->dump(2) : "null"; }

}  // namespace portico
