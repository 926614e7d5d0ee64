#include "worker/services/body.hpp"

#include <utility>

#include "shared/text/ascii.hpp"

namespace portico {

Result<> check_body_size(const HttpRequest& request, std::size_t received, std::size_t most) {
  const auto announced = parse_integer(request.header("content-length").value_or("")).value_or(0);
  if (received <= most && std::cmp_less_equal(announced, most)) return {};
  const auto kib = most / 1024;
  return fail(Code::too_large, "too large: at most ", kib < 1024 ? concat(kib, " KiB") : concat(kib / 1024, " MiB"),
              " are accepted here");
}

Result<std::optional<ReadBody>> await_body(const Step& step, std::size_t most) {
  TRY(check_body_size(step.request, step.request.body.size(), most));
  if (!step.more_body) return std::nullopt;
  return ReadBody{most + 1};
}

Result<Json> arguments_in_body(std::string_view body) { return trim(body).empty() ? Json() : Json::parse(body); }

}  // namespace portico
