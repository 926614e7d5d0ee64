#include "shared/xml/element.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include <utf8proc.h>

namespace portico {
namespace {

// What `amp`, `#228` or `#xE4` stands for.
std::optional<std::int32_t> referenced_code_point(std::string_view name) {
  constexpr std::pair<std::string_view, char> entities[]{
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  for (const auto& [entity, letter] : entities)
    if (name == entity) return letter;
  if (!name.starts_with('#')) return std::nullopt;

  const bool is_hex = name.starts_with("#x");
  name.remove_prefix(is_hex ? 2 : 1);
  std::int32_t code_point = 0;
  const char* const end = std::to_address(name.end());
  if (std::from_chars(std::to_address(name.begin()), end, code_point, is_hex ? 16 : 10).ptr != end) return std::nullopt;
  return code_point > 0 && utf8proc_codepoint_valid(code_point) ? code_point : 0xFFFD;
}

// An ampersand that starts no reference stays as it is.
void append_unescaped(std::string& out, std::string_view text) {
  constexpr std::size_t most_reference_bytes = 16;
  for (auto start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
    out += text.substr(0, start);
    text.remove_prefix(start + 1);
    const std::size_t end = text.substr(0, most_reference_bytes).find(';');
    const auto code_point = end == std::string_view::npos ? std::nullopt : referenced_code_point(text.substr(0, end));
    if (!code_point) {
      out += '&';
      continue;
    }
    std::array<std::uint8_t, 4> bytes{};
    out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code_point, bytes.data()));
    text.remove_prefix(end + 1);
  }
  out += text;
}

}  // namespace

XmlElement XmlElement::operator[](std::string_view name) const {
  for (auto child = node_.first_child(); !child.empty(); child = child.next_sibling())
    if (local_name(child.name()) == name) return XmlElement(child);
  return {};
}

std::vector<XmlElement> XmlElement::children(std::string_view name) const {
  std::vector<XmlElement> found;
  for (auto child = node_.first_child(); !child.empty(); child = child.next_sibling())
    if (local_name(child.name()) == name) found.emplace_back(child);
  return found;
}

std::string XmlElement::text() const {
  std::string out;
  for (auto child = node_.first_child(); !child.empty(); child = child.next_sibling()) {
    if (child.type() == pugi::node_pcdata) append_unescaped(out, child.value());
    if (child.type() == pugi::node_cdata) out += child.value();
  }
  return out;
}

std::string XmlElement::attribute(std::string_view name) const {
  std::string out;
  for (const auto attribute : node_.attributes())
    if (local_name(attribute.name()) == name) append_unescaped(out, attribute.value());
  return out;
}

}  // namespace portico
