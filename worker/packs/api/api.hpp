#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worker/tools/tool.hpp"

namespace portico::api {

// The rights to look at, and to change, how APIs are connected. Calling their tools takes others (definition.hpp).
inline constexpr std::string_view setup_read = "api_setup:read";
inline constexpr std::string_view setup_write = "api_setup:write";

enum class Auth : std::uint8_t { none, bearer, header, basic, client_credentials };
constexpr auto choices(Auth) { return std::array{"none"sv, "bearer"sv, "header"sv, "basic"sv, "client_credentials"sv}; }

struct Credential {
  Auth kind = Auth::none;
  std::string header_name;
  std::string username;
  std::string token_url;
  std::string scope;
  std::string sealed_secret;

  static constexpr Field fields[]{
      field<&Credential::kind>("kind", "How the API wants to be signed in to.", {.required = true}),
      field<&Credential::header_name>("headerName", "For header: its name, such as X-API-Key.", {.max = 100}),
      field<&Credential::username>("username",
                                   "For basic: the user, which is sealed too. For client_credentials: the client id."),
      field<&Credential::token_url>("tokenUrl", "For client_credentials: where tokens come from."),
      field<&Credential::scope>("scope", "For client_credentials: the scopes to ask for, with spaces between."),
      secret<&Credential::sealed_secret>("sealedSecret")};
};

// An owner's own API.
struct Api : Record {
  using Base = Record;
  std::string name;
  std::string base_url;
  std::int64_t timeout_seconds = 15;
  std::int64_t most_answer_bytes = 250'000;
  Credential credential;

  // Of the last document.
  std::optional<Instant> imported_at;
  std::string document_version;
  std::vector<std::string> tags;
  std::int64_t operations = 0;
  std::int64_t usable = 0;
  std::int64_t ticked = 0;
  std::int64_t document_blocks = 0;
  std::string caller_keys_url;

  static constexpr std::string_view table = "api";
  static constexpr Field fields[]{
      field<&Api::name>("name", "What the API is called here.", {.required = true, .min = 1, .max = 120}),
      field<&Api::base_url>("baseUrl",
                            "Where all calls go, with the base path, as in https://api.example.com/v1. "
                            "Another origin removes the credential."),
      field<&Api::timeout_seconds>("timeoutSeconds", "How long a call may take.", {.min = 1, .max = 55}),
      field<&Api::most_answer_bytes>("mostAnswerBytes", "The largest answer to pass on.",
                                     {.min = 1000, .max = 1'000'000}),
      computed<&Api::credential>("credential"),
      computed<&Api::imported_at>("importedAt"),
      computed<&Api::document_version>("documentVersion"),
      computed<&Api::tags>("tags"),
      computed<&Api::operations>("operations"),
      computed<&Api::usable>("usable"),
      computed<&Api::ticked>("ticked"),
      secret<&Api::document_blocks>("documentBlocks"),
      computed<&Api::caller_keys_url>("callerKeysUrl")};

  // Of a row that belongs to it.
  [[nodiscard]] std::string key(std::string_view what) const { return concat("api/", id, '/', what); }
  // The secret opens only for the origin that it was given for.
  [[nodiscard]] std::string purpose() const;
  [[nodiscard]] Result<> check_has_address() const;

  [[nodiscard]] Result<> check(Call& call);
  [[nodiscard]] Result<> on_delete(Call& call) const;
  void present(const Context& context);
};

// The start of an action about one API.
struct AboutApi {
  Id api_id = 0;

  static constexpr Field fields[]{field<&AboutApi::api_id>("apiId", "The API's id.", {.required = true, .min = 1})};

  [[nodiscard]] Result<Api> api(const Call& call) const;
};

// `https://example.com` for `https://example.com/v1`, and empty for `/v1`.
[[nodiscard]] std::string_view origin_of(std::string_view url);

[[nodiscard]] std::span<const Tool> api_actions();
[[nodiscard]] std::span<const Tool> import_actions();
[[nodiscard]] std::span<const Tool> operation_actions();

}  // namespace portico::api
