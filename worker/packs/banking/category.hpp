#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/store/record.hpp"
#include "worker/tools/call.hpp"

namespace portico::banking {

// Categories have two levels. Names are unique, so that a filter can take one in place of an id.
struct Category : Record {
  using Base = Record;
  static constexpr std::size_t most = 1000;

  std::string name;
  std::optional<Id> parent_id;

  static constexpr std::string_view table = "category";
  static constexpr Field fields[]{
      field<&Category::name>("name", "Unique name.", {.required = true, .min = 1, .max = 80}),
      field<&Category::parent_id>("parentId", "The top-level category that it belongs to.")};
  static constexpr Index indexes[]{{.fields = {"name"}, .unique = true}, {.fields = {"parentId"}}};

  [[nodiscard]] Result<> check(const Context& context);
};

// By id or exact name. The error starts with `argument`.
[[nodiscard]] Result<Category> find_category(Store& store, const Reference& reference, std::string_view argument);

// Empty for 0, which stands for no category.
[[nodiscard]] std::optional<std::string> category_name(Store& store, Id id);

[[nodiscard]] Result<Category> add_category(const Context& context, Category category);

[[nodiscard]] Result<> add_default_categories(Store& store);

}  // namespace portico::banking
