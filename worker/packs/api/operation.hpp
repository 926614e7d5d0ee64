#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/api/definition.hpp"

namespace portico::api {

// Against the document before the last.
enum class Change : std::uint8_t { none, added, changed, removed };
constexpr auto choices(Change) { return std::array{"none"sv, "added"sv, "changed"sv, "removed"sv}; }

// One line of an API's list: what its document says, and what its owner has chosen.
struct Operation {
  // Such as `GET /orders/{id}`.
  std::string key;
  std::string summary;
  std::vector<std::string> tags;
  bool usable = false;
  std::optional<std::string> reason;
  Change change = Change::none;
  // Of its recipe.
  std::string fingerprint;

  bool ticked = false;
  // Its tool still works as an earlier document had it.
  bool outdated = false;
  std::string ticked_fingerprint;
  std::string tool_name;
  Impact impact = Impact::read;
  std::optional<std::string> description;
  std::vector<Pin> pins;
  bool allow_slashes = false;

  static constexpr Field fields[]{computed<&Operation::key>("operation"),
                                  computed<&Operation::summary>("summary"),
                                  computed<&Operation::tags>("tags"),
                                  computed<&Operation::usable>("usable"),
                                  computed<&Operation::reason>("reason"),
                                  computed<&Operation::change>("change"),
                                  secret<&Operation::fingerprint>("fingerprint"),
                                  computed<&Operation::ticked>("ticked"),
                                  computed<&Operation::outdated>("outdated"),
                                  secret<&Operation::ticked_fingerprint>("tickedFingerprint"),
                                  computed<&Operation::tool_name>("toolName"),
                                  computed<&Operation::impact>("effect"),
                                  computed<&Operation::description>("description"),
                                  computed<&Operation::pins>("pins"),
                                  computed<&Operation::allow_slashes>("allowSlashes")};

  [[nodiscard]] std::string_view method() const { return std::string_view(key).substr(0, key.find(' ')); }
  [[nodiscard]] std::string path() const { return key.substr(key.find(' ') + 1); }
};

// All of an API's operations, by path and method. They are one block, since each screen pages through all of them.
struct Outline {
  std::vector<Operation> operations;

  static constexpr Field fields[]{computed<&Outline::operations>("operations")};
};

}  // namespace portico::api
