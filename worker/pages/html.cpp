#include "worker/pages/html.hpp"

#include "shared/text/concat.hpp"

namespace portico::pages {

Html::Html(std::string_view text) {
  for (const char c : text) {
    if (std::string_view("&<>\"'").contains(c)) {
      source_ += c == '&' ? "&amp;" : concat("&#", int{c}, ';');
    } else {
      source_ += c;
    }
  }
}

Html::Html(Markup markup, std::initializer_list<Html> values) {
  constexpr std::string_view slot = "{}";
  auto rest = markup.text;
  for (const Html& value : values) {
    const auto at = rest.find(slot);
    if (at == std::string_view::npos) break;
    source_.append(rest.substr(0, at)).append(value.source_);
    rest.remove_prefix(at + slot.size());
  }
  source_ += rest;
}

}  // namespace portico::pages
