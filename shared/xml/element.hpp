#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

namespace portico {

// `Amt` for `ns2:Amt`.
[[nodiscard]] constexpr std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

// An element, or the lack of one, which has no children and no text. Names match whatever their namespace prefix.
class XmlElement {
 public:
  XmlElement() = default;
  // The node must have been parsed without `pugi::parse_escapes`, which would cut a text short at `&#0;`.
  explicit XmlElement(pugi::xml_node node) : node_(node) {}

  explicit operator bool() const { return !node_.empty(); }

  // The first child of that name.
  [[nodiscard]] XmlElement operator[](std::string_view name) const;
  [[nodiscard]] std::vector<XmlElement> children(std::string_view name) const;
  // This element if it exists, or else the other.
  [[nodiscard]] XmlElement otherwise(XmlElement other) const { return *this ? *this : other; }

  // The element's own text, not trimmed. A reference to something that is no character becomes U+FFFD.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string attribute(std::string_view name) const;

 private:
  pugi::xml_node node_;
};

}  // namespace portico
