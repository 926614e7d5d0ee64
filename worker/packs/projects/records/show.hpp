#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

// As `write_value`, but without the amounts that the member may not see, and without the named fields of `value`.
void write_shown(JsonWriter& out, const Workspace& workspace, const Type& type, const void* value,
                 std::span<const std::string_view> left_out = {});

// A tool's result, which is an object, with the workspace's warnings.
[[nodiscard]] RawJson show(const Workspace& workspace, const Type& type, const void* value);

template <class T>
[[nodiscard]] RawJson show(const Workspace& workspace, const T& value) {
  return show(workspace, type_of<T>, &value);
}

// A list that is too short to need pages, in the shape of one that has them.
template <class T>
struct WholeList {
  std::vector<T> items;
  std::int64_t total = 0;
  RawJson next_cursor{"null"};

  static constexpr Field fields[]{computed<&WholeList::items>("items"), computed<&WholeList::total>("total"),
                                  computed<&WholeList::next_cursor>("nextCursor")};
};

template <class T>
[[nodiscard]] WholeList<T> whole_list(std::vector<T> items) {
  const auto total = std::ssize(items);
  return {std::move(items), total};
}

// Where a result says `null` to mean that there is no answer. A plain optional without a value is left out.
template <class T>
[[nodiscard]] RawJson or_null(const Workspace& workspace, const std::optional<T>& value) {
  JsonWriter out;
  write_shown(out, workspace, type_of<std::optional<T>>, &value);
  return out.take_json();
}

}  // namespace portico::projects
