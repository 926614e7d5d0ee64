#include "worker/packs/api/openapi/paths.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "worker/packs/api/openapi/names.hpp"

namespace portico::api {
namespace {

// The method counts as the first segment, and a trailing slash as none.
std::string_view take_segment(std::string_view& path) {
  const auto segment = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(segment.size() + 1, path.size()));
  return segment;
}

bool is_templated(std::string_view segment) { return segment.contains('{'); }

}  // namespace

bool is_plain_path(std::string_view path) {
  const auto lower = lower_case(path);
  const auto is_dots = [](std::string_view segment) { return segment == "." || segment == ".."; };
  return path.starts_with('/') && consists_of(path, "/{}-._~!$&'()*+,;=:@%") && !lower.contains("%2e") &&
         std::ranges::none_of(split(path, '/'), is_dots);
}

bool can_divert(std::string_view other, std::string_view own) {
  bool is_ahead = false;
  while (!other.empty() && !own.empty()) {
    const auto theirs = take_segment(other);
    const auto ours = take_segment(own);
    if (is_templated(ours)) {
      is_ahead = is_ahead || !is_templated(theirs);
    } else if (is_templated(theirs) ? !is_ahead : !equal_ignoring_case(theirs, ours)) {
      return false;
    }
  }
  return is_ahead && other.empty() && own.empty();
}

bool is_request_for(std::string_view operation, std::string_view request) {
  while (!operation.empty() && !request.empty()) {
    const auto expected = take_segment(operation);
    if (!equal_ignoring_case(expected, take_segment(request)) && !is_templated(expected)) return false;
  }
  return operation.empty() && request.empty();
}

}  // namespace portico::api
