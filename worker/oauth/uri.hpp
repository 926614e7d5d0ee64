#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The rules for the addresses that apps name. All are pure functions.
namespace portico::oauth {

inline constexpr std::size_t longest_uri = 1000;

struct Uri {
  // Both in lower case. Only HTTP and HTTPS have a host.
  std::string scheme;
  std::string host;
  // Empty for the scheme's default.
  std::string port;
  std::string path;
  // With its question mark.
  std::string query;

  // Takes only what every browser reads the same way: ASCII, without user name, fragment, backslash or escapes in the
  // host. So the host that a consent page shows is the one that the browser goes to.
  [[nodiscard]] static std::optional<Uri> parse(std::string_view text);

  [[nodiscard]] bool is_web() const { return scheme == "https" || scheme == "http"; }
  [[nodiscard]] bool is_loopback() const { return host == "localhost" || host == "127.0.0.1" || host == "[::1]"; }
  bool operator==(const Uri&) const = default;
};

// HTTPS, HTTP on loopback, or an app's own scheme.
[[nodiscard]] bool is_safe_redirect(std::string_view uri);

// Exactly, but for the port on loopback (RFC 8252 section 7.3).
[[nodiscard]] bool redirect_matches(std::string_view registered, std::string_view requested);

// `domains` as in OAuthPolicy, and not empty.
[[nodiscard]] bool is_within_domains(std::string_view uri, std::span<const std::string> domains);

// False for every IP address, however it is spelled, and for names that only mean something inside a network.
// A public name that resolves to a private address is for the host's network to refuse.
[[nodiscard]] bool is_public_name(std::string_view host);

// Whether a client id is an address from which a metadata document may be fetched.
[[nodiscard]] bool is_document_url(std::string_view client_id);

}  // namespace portico::oauth
