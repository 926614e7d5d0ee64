#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names of headers, fields and members, as servers read them.
namespace portico::api {

// Servers differ in which spellings they take for one name, so `customerId` has the letters of `customer_id`.
[[nodiscard]] std::string letters_of(std::string_view name);
[[nodiscard]] bool is_same_name(std::string_view a, std::string_view b);

// `filter` and `city` for `filter[city]` or `filter.city`.
[[nodiscard]] std::vector<std::string_view> parts_of(std::string_view name);

// `_method`, with which many frameworks let a field turn a POST into a DELETE.
[[nodiscard]] bool is_method_override(std::string_view name);

// False for names that are malformed, or that steer the request itself.
[[nodiscard]] bool is_ordinary_header(std::string_view lower_case_name);

// Of letters, digits and this punctuation.
[[nodiscard]] bool consists_of(std::string_view text, std::string_view punctuation);

}  // namespace portico::api
