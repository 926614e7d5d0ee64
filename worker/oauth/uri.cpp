#include "worker/oauth/uri.hpp"

#include <algorithm>
#include <array>

#include "shared/text/ascii.hpp"

namespace portico::oauth {
namespace {

// These run code, read local data or hand another address on, instead of opening the app that asked.
constexpr auto unsafe_schemes = std::to_array<std::string_view>(
    {"about",       "blob",       "chrome", "content",        "data",      "file", "filesystem", "ftp", "intent",
     "jar",         "javascript", "mailto", "microsoft-edge", "search-ms", "smb",  "sms",        "tel", "vbscript",
     "view-source", "ws",         "wss"});

constexpr auto private_suffixes = std::to_array<std::string_view>(
    {"arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost", "onion", "private"});

bool consists_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() &&
         std::ranges::all_of(text, [&](char c) { return is_alphanumeric(c) || punctuation.contains(c); });
}

bool is_host(std::string_view host) {
  if (host.starts_with('[') && host.ends_with(']')) return consists_of(host.substr(1, host.size() - 2), ":.");
  return consists_of(host, "-._") && !host.starts_with('.') && !host.contains("..");
}

bool read_authority(std::string_view authority, Uri& uri) {
  const auto colon = authority.ends_with(']') ? std::string_view::npos : authority.rfind(':');
  uri.host = lower_case(authority.substr(0, colon));
  if (colon != std::string_view::npos) {
    const auto digits = authority.substr(colon + 1);
    const auto port = is_digits(digits) ? parse_integer(digits) : std::nullopt;
    if (!port || *port > 65535) return false;
    if (*port != (uri.scheme == "https" ? 443 : 80)) uri.port = std::to_string(*port);
  }
  return is_host(uri.host);
}

bool is_dot_segment(std::string_view segment) {
  constexpr auto spellings = std::to_array<std::string_view>({".", "..", "%2e", "%2e%2e", ".%2e", "%2e."});
  return std::ranges::contains(spellings, lower_case(segment));
}

}  // namespace

std::optional<Uri> Uri::parse(std::string_view text) {
  const auto colon = text.find(':');
  if (text.size() > longest_uri || colon == std::string_view::npos || !consists_of(text, "-._~:/?[]@!$&'()*+,;=%") ||
      !is_letter(text.front()) || !consists_of(text.substr(0, colon), "+-.")) {
    return std::nullopt;
  }
  const auto query = std::min(text.find('?'), text.size());
  auto path = text.substr(colon + 1, query - colon - 1);
  Uri uri{.scheme = lower_case(text.substr(0, colon)), .query = std::string(text.substr(query))};
  if (uri.is_web()) {
    if (!path.starts_with("//")) return std::nullopt;
    const auto slash = std::min(path.find('/', 2), path.size());
    if (!read_authority(path.substr(2, slash - 2), uri)) return std::nullopt;
    path = slash == path.size() ? "/" : path.substr(slash);
  }
  uri.path = path;
  return uri;
}

bool is_safe_redirect(std::string_view uri) {
  const auto parsed = Uri::parse(uri);
  if (!parsed) return false;
  if (parsed->is_web()) return parsed->scheme == "https" || parsed->is_loopback();
  return parsed->path.starts_with('/') && !parsed->scheme.starts_with("ms-") &&
         !std::ranges::contains(unsafe_schemes, parsed->scheme);
}

bool redirect_matches(std::string_view registered, std::string_view requested) {
  if (registered == requested) return true;
  auto expected = Uri::parse(registered);
  const auto given = Uri::parse(requested);
  if (!expected || !given || !expected->is_loopback()) return false;
  expected->port = given->port;
  return expected == given;
}

bool is_within_domains(std::string_view uri, std::span<const std::string> domains) {
  const auto parsed = Uri::parse(uri);
  return parsed && std::ranges::any_of(domains, [&](const std::string& domain) {
           if (!parsed->is_web()) return domain == parsed->scheme + ':';
           if (parsed->is_loopback() && domain == "localhost") return true;
           return parsed->host == domain || parsed->host.ends_with('.' + domain);
         });
}

bool is_public_name(std::string_view host) {
  const auto labels = split(host, '.');
  if (labels.size() < 2 || !consists_of(host, "-.")) return false;
  // A URL's host is an IPv4 address if its last label is a number, in any base. No top-level domain starts with a
  // digit.
  return is_letter(labels.back().front()) && !std::ranges::contains(private_suffixes, lower_case(labels.back()));
}

bool is_document_url(std::string_view client_id) {
  const auto uri = Uri::parse(client_id);
  return uri && uri->scheme == "https" && uri->port.empty() && uri->path != "/" && is_public_name(uri->host) &&
         std::ranges::none_of(split(uri->path, '/'), is_dot_segment);
}

}  // namespace portico::oauth
