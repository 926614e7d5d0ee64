#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/packs/api/openapi/recipe.hpp"

namespace portico::api {

// What a call does to the API's data. Each has its scope, which is also the right that a user needs.
enum class Impact : std::uint8_t { read, write, remove };
constexpr auto choices(Impact) { return std::array{"read"sv, "write"sv, "delete"sv}; }
inline constexpr std::array impact_scopes{"api:read"sv, "api:write"sv, "api:delete"sv};

enum class PinSource : std::uint8_t { value, caller_email, caller_user_id, caller_subject };
constexpr auto choices(PinSource) {
  return std::array{"value"sv, "callerEmail"sv, "callerUserId"sv, "callerSubject"sv};
}

// An argument that the owner decides, and that the caller neither sees nor gives.
struct Pin {
  std::string argument;
  PinSource to = PinSource::value;
  std::optional<Reference> value;

  static constexpr Field fields[]{
      field<&Pin::argument>("argument", "Its name, or a path into it, such as customer.id.",
                            {.required = true, .min = 1}),
      field<&Pin::to>("to", "A constant, or who is calling."),
      field<&Pin::value>("value", "The constant. Numbers, booleans and lists are written as JSON in this text.")};
};

// A ticked operation, as the owner last saved it. A later document does not change it.
struct Definition {
  Id api_id = 0;
  std::string name;
  std::string description;
  Impact impact = Impact::read;
  std::vector<Pin> pins;
  bool allow_slashes = false;
  Recipe recipe;
  std::string input_schema;
  // The API's other operations that a path argument could lead to.
  std::vector<std::string> rivals;

  static constexpr Field fields[]{computed<&Definition::api_id>("apiId"),
                                  computed<&Definition::name>("name"),
                                  computed<&Definition::description>("description"),
                                  computed<&Definition::impact>("impact"),
                                  computed<&Definition::pins>("pins"),
                                  computed<&Definition::allow_slashes>("allowSlashes"),
                                  computed<&Definition::recipe>("recipe"),
                                  computed<&Definition::input_schema>("inputSchema"),
                                  computed<&Definition::rivals>("rivals")};

  [[nodiscard]] static std::string key(std::string_view tool_name) { return concat("api/tool/", tool_name); }
  // Null if there is none.
  [[nodiscard]] static std::shared_ptr<const Definition> find(Store& store, std::string_view tool_name);
};

struct IndexedTool {
  std::string name;
  std::int64_t bytes = 0;

  static constexpr Field fields[]{computed<&IndexedTool::name>("name"), computed<&IndexedTool::bytes>("bytes")};
};

// One row lists the tools of all APIs.
struct ToolIndex {
  std::vector<IndexedTool> entries;

  static constexpr std::string_view key = "api/index";
  static constexpr Field fields[]{computed<&ToolIndex::entries>("entries")};

  [[nodiscard]] static ToolIndex read(Store& store);
};

// Of the form that suits every client: `[a-z][a-z0-9_]{0,39}`.
[[nodiscard]] bool is_tool_name(std::string_view name);

// `repos_list_tags` for `repos/listTags`. One that is too long ends in four digits of its hash.
[[nodiscard]] std::string to_tool_name(std::string_view text);

}  // namespace portico::api
