#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace portico::pages {

// HTML from the source code: nothing that is computed at run time converts to it.
// Each `{}` takes a value, and must stand in text or in an attribute with double quotes.
struct Markup {
  consteval Markup(const char* literal) : text(literal) {}

  std::string_view text;
};

// A part of a page. It is made only of Markup and escaped text, so forgetting to escape is not possible.
class Html {
 public:
  Html() = default;
  explicit Html(std::string_view text);
  Html(Markup markup, std::initializer_list<Html> values);

  Html& operator+=(const Html& more) {
    source_ += more.source_;
    return *this;
  }

  [[nodiscard]] const std::string& source() const { return source_; }

 private:
  std::string source_;
};

// Each value is a text, or Html.
template <class... Values>
[[nodiscard]] Html html(Markup markup, const Values&... values) {
  return Html(markup, {Html(values)...});
}

}  // namespace portico::pages
