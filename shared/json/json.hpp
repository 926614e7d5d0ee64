#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "shared/result.hpp"

namespace portico {

class Json;

// A read-only place in a parsed document, which must outlive it; or no place at all.
// Every accessor is safe on every value. nlohmann/json aborts on a wrong type, and is slow to compile, so it stays
// behind this class.
class JsonView {
 public:
  JsonView() = default;

  [[nodiscard]] bool exists() const { return value_ != nullptr; }
  [[nodiscard]] bool is_null() const;
  // Exists, and is not null.
  [[nodiscard]] bool is_given() const { return exists() && !is_null(); }
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;

  [[nodiscard]] std::optional<bool> boolean() const;
  // Also for 10.0, as in JSON Schema.
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  [[nodiscard]] std::optional<std::string_view> text() const;

  // The number of items or members.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonView operator[](std::string_view key) const;
  [[nodiscard]] JsonView operator[](std::size_t index) const;
  [[nodiscard]] std::vector<JsonView> items() const;
  [[nodiscard]] std::vector<std::pair<std::string_view, JsonView>> members() const;

  // A copy that lacks this member.
  [[nodiscard]] Json without(std::string_view key) const;

  // Compact, with members in the order of their names. A number keeps the shortest digits that identify it.
  [[nodiscard]] std::string dump() const;
  // The same for people to read.
  [[nodiscard]] std::string indented() const;

 private:
  friend class Json;
  explicit JsonView(const nlohmann::json* value) : value_(value) {}

  const nlohmann::json* value_ = nullptr;
};

// A parsed document, viewed at its root. Copies share it.
class Json : public JsonView {
 public:
  static constexpr std::size_t most_depth = 64;
  static constexpr std::size_t most_values = 100'000;

  Json() = default;

  // The error says what is wrong and where.
  [[nodiscard]] static Result<Json> parse(std::string_view text);

 private:
  friend class JsonView;
  explicit Json(std::shared_ptr<const nlohmann::json> document)
      : JsonView(document.get()), document_(std::move(document)) {}

  std::shared_ptr<const nlohmann::json> document_;
};

}  // namespace portico
