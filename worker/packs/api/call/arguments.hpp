#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/access/caller.hpp"
#include "worker/packs/api/definition.hpp"

// A tool's arguments: what a client is shown, and what becomes of those that it sends.
namespace portico::api {

// Without what is pinned.
[[nodiscard]] std::string input_schema(const Recipe& recipe, const std::vector<Pin>& pins);

struct Value {
  const Input* input;
  Json json;
};

// Valid, with the pins in place, and in the order of the recipe's inputs.
[[nodiscard]] Result<std::vector<Value>> read_arguments(const Definition& definition, const Caller& caller,
                                                        JsonView arguments);

struct Pinnable {
  std::string argument;
  Place place = Place::query;
  std::string type;
  bool required = false;
  std::string description;

  static constexpr Field fields[]{computed<&Pinnable::argument>("argument"), computed<&Pinnable::place>("place"),
                                  computed<&Pinnable::type>("type"), computed<&Pinnable::required>("required"),
                                  computed<&Pinnable::description>("description")};
};

[[nodiscard]] std::vector<Pinnable> pinnable_arguments(const Recipe& recipe);

[[nodiscard]] Result<> check_pins(const Recipe& recipe, const std::vector<Pin>& pins);

}  // namespace portico::api
