#include "worker/packs/banking/kontoflux/api.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico::banking::kontoflux {

Result<> Access::check() {
  base_url = TRY(read_base_url(base_url, "baseUrl"));
  workspace = std::string(trim(workspace));
  const auto is_plain = [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; };
  if (workspace.empty() || !std::ranges::all_of(workspace, is_plain)) {
    return fail(Code::invalid, "workspaceId: must be letters, digits, - and _ only");
  }
  key = TRY(read_api_key(key, "apiKey"));
  return {};
}

Fetch Access::get(std::string_view target) const {
  return {{{.url = concat(base_url, '/', workspace, target),
            .headers = {{"authorization", "Bearer " + key}, {"accept", "application/json"}},
            .timeout = std::chrono::seconds(20),
            .most_response_bytes = 4'000'000}}};
}

Result<Json> read_reply(const OutboundReply& reply) {
  return read_json_reply(reply, "Kontoflux", "the workspace id and the base URL");
}

}  // namespace portico::banking::kontoflux
