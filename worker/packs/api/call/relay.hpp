#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/api/api.hpp"

// Takes a request to an API, after fetching a token if it needs one. A tool's steps all go the same way:
//
//   if (const auto* reply = final_reply(call)) return ...;
//   return relay(call, api, request);
namespace portico::api {

inline constexpr std::string_view token_row = "token";

// Stored before a write leaves, so that its end is known even if its caller has gone by then.
struct ApiWrite : Record {
  using Base = Record;
  Id api_id = 0;
  std::string tool;
  std::string actor;
  // Empty while nobody knows whether it took effect.
  std::optional<std::int64_t> status;

  static constexpr std::string_view table = "api_write";
  static constexpr bool newest_first = true;
  static constexpr Field fields[]{
      field<&ApiWrite::api_id>("apiId", "Only to this API.", {.access = Access::computed, .filter = true}),
      computed<&ApiWrite::tool>("tool"), computed<&ApiWrite::actor>("actor"), computed<&ApiWrite::status>("status")};
};

// `request.url` is relative to the API's base URL.
[[nodiscard]] Result<Fetch> relay(Call& call, const Api& api, OutboundRequest request);

// The tool's `record`.
void record_reply(Context& context, const Resumption& resumption);

// Null until there is one.
[[nodiscard]] const OutboundReply* final_reply(const Call& call);

// What the request behind the final reply carried that its caller must not see.
[[nodiscard]] std::vector<std::string> secrets_sent(const Call& call);

}  // namespace portico::api
