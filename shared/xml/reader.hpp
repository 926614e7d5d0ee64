#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "shared/result.hpp"
#include "shared/text/decode.hpp"
#include "shared/xml/element.hpp"

namespace portico {

// Walks a document too large for one tree. The caller steps into the large elements and takes the small ones whole:
//
//   while (TRY(xml.enter_child())) {
//     if (xml.name() == "Item") use(TRY(xml.take()));
//     else TRY(xml.skip());
//   }
//
// All tags are checked for balance. A DOCTYPE is refused, so no entity is ever declared.
class XmlReader {
 public:
  static constexpr std::size_t most_depth = 64;
  static constexpr std::size_t most_name_bytes = 256;
  // For an element that is taken, and for any one tag, comment or CDATA section.
  static constexpr std::size_t most_piece_bytes = 1024UZ * 1024;

  explicit XmlReader(TextReader& text) : text_(&text) {}

  // Steps into the current element's next child. If there is none, leaves the current element and returns false.
  [[nodiscard]] Result<bool> enter_child();
  // Parses the element just entered, and leaves it. The tree lasts until the reader is used again.
  [[nodiscard]] Result<XmlElement> take();
  // Leaves the current element.
  [[nodiscard]] Result<> skip();

  // The current element's local name. It lasts until the reader is used again.
  [[nodiscard]] std::string_view name() const { return local_name(innermost()); }
  // Where the latest tag starts; after `take`, where the element does.
  [[nodiscard]] std::size_t line();

 private:
  enum class Markup : std::uint8_t { start_tag, end_tag, other, end_of_file };

  [[nodiscard]] Result<Markup> next_markup();
  [[nodiscard]] Result<Markup> open(std::string_view tag);
  [[nodiscard]] Result<Markup> close(std::string_view tag);
  [[nodiscard]] Result<Markup> finish();
  [[nodiscard]] Result<bool> refill();
  [[nodiscard]] std::unexpected<Error> too_large();
  [[nodiscard]] std::string_view innermost() const;
  std::size_t line_at(std::size_t offset);
  void pop();

  TextReader* text_;
  std::string buffer_;
  // Offsets into the buffer, in this order: lines are counted up to the first, the element being taken starts at the
  // second, the latest markup at the third, and reading goes on at the fourth.
  std::size_t counted_ = 0;
  std::optional<std::size_t> taken_;
  std::size_t markup_ = 0;
  std::size_t position_ = 0;
  std::size_t line_ = 1;

  // The names of the open elements, end to end, and where each starts.
  std::string open_names_;
  std::vector<std::size_t> name_starts_;
  // The latest tag was like `<a/>`, and its end is yet to be reported.
  bool closes_itself_ = false;
  pugi::xml_document tree_;
};

}  // namespace portico
