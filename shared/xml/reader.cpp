#include "shared/xml/reader.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/lines.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

constexpr auto npos = std::string_view::npos;

std::size_t length_through(std::string_view text, std::string_view opener, std::string_view closer) {
  const std::size_t end = text.find(closer, opener.size());
  return end == npos ? npos : end + closer.size();
}

// The length of the markup that starts the text, or npos if its end is not there yet.
std::size_t markup_length(std::string_view text) {
  if (text.starts_with("<!--")) return length_through(text, "<!--", "-->");
  if (text.starts_with("<![CDATA[")) return length_through(text, "<![CDATA[", "]]>");
  if (text.starts_with("<?")) return length_through(text, "<?", "?>");
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '>') return at + 1;
    if (text[at] != '"' && text[at] != '\'') continue;
    at = text.find(text[at], at + 1);
    if (at == npos) break;
  }
  return npos;
}

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '>' || c == '/' || is_space(c); })};
}

}  // namespace

Result<bool> XmlReader::enter_child() {
  Markup markup = Markup::other;
  while (markup == Markup::other) markup = TRY(next_markup());
  return markup == Markup::start_tag;
}

Result<> XmlReader::skip() {
  const std::size_t depth = name_starts_.size();
  while (depth > 0 && name_starts_.size() >= depth) TRY(next_markup());
  return {};
}

Result<XmlElement> XmlReader::take() {
  taken_ = markup_;
  TRY(skip());
  markup_ = taken_.value_or(markup_);
  if (position_ - markup_ > most_piece_bytes) return too_large();
  taken_.reset();

  const auto element = std::string_view(buffer_).substr(markup_, position_ - markup_);
  const auto parsed = tree_.load_buffer(element.data(), element.size(), pugi::parse_cdata, pugi::encoding_utf8);
  if (!parsed) {
    const auto before_fault = element.substr(0, static_cast<std::size_t>(parsed.offset));
    return fail_at(line() + count_line_ends(before_fault), "the XML is malformed: ", lower_case(parsed.description()));
  }
  return XmlElement(tree_.document_element());
}

std::size_t XmlReader::line() { return line_at(markup_); }

std::size_t XmlReader::line_at(std::size_t offset) {
  line_ += count_line_ends(std::string_view(buffer_).substr(counted_, offset - counted_));
  counted_ = offset;
  return line_;
}

Result<XmlReader::Markup> XmlReader::next_markup() {
  if (std::exchange(closes_itself_, false)) {
    pop();
    return Markup::end_tag;
  }

  std::string_view markup;
  while (true) {
    markup_ = position_ = std::min(buffer_.find('<', position_), buffer_.size());
    markup = std::string_view(buffer_).substr(markup_);
    const std::size_t length = markup_length(markup);
    if (length != npos) {
      markup = markup.substr(0, length);
      break;
    }
    if (!TRY(refill())) return finish();
  }
  position_ += markup.size();

  if (markup[1] == '/') return close(markup);
  if (markup[1] != '!' && markup[1] != '?') return open(markup);
  if (markup[1] == '?' || markup.starts_with("<!--") || markup.starts_with("<![CDATA[")) return Markup::other;
  return fail_at(line(), "XML with a DOCTYPE or entity declarations is not accepted");
}

Result<XmlReader::Markup> XmlReader::open(std::string_view tag) {
  const std::string_view name = leading_name(tag.substr(1));
  if (name.empty() || name.size() > most_name_bytes)
    return fail_at(line(), "the XML is malformed: ", quote(tag), " is not a tag");
  if (name_starts_.size() == most_depth)
    return fail_at(line(), "the XML is nested more than ", most_depth, " levels deep");
  name_starts_.push_back(open_names_.size());
  open_names_ += name;
  closes_itself_ = tag.ends_with("/>");
  return Markup::start_tag;
}

Result<XmlReader::Markup> XmlReader::close(std::string_view tag) {
  const std::string_view name = tag.substr(2, tag.size() - 3);
  if (name_starts_.empty()) return fail_at(line(), "the XML is malformed: ", quote(tag), " closes nothing");
  if (name != innermost() && trim(name) != innermost())
    return fail_at(line(), "the XML is malformed: ", quote(tag), " comes before the end of ", quote(innermost()));
  pop();
  return Markup::end_tag;
}

Result<XmlReader::Markup> XmlReader::finish() {
  if (name_starts_.empty() && position_ == buffer_.size()) return Markup::end_of_file;
  return fail_at(line(), "the file ends in the middle of the XML; download it again");
}

Result<bool> XmlReader::refill() {
  const std::size_t done = taken_.value_or(markup_);
  if (buffer_.size() - done > most_piece_bytes) return too_large();
  line_at(done);
  buffer_.erase(0, done);
  counted_ = 0;
  if (taken_) taken_ = 0;
  markup_ -= done;
  position_ -= done;
  return text_->append_to(buffer_);
}

std::unexpected<Error> XmlReader::too_large() {
  return fail_at(line_at(taken_.value_or(markup_)), "an XML element or comment is larger than ",
                 most_piece_bytes / 1024 / 1024, " MB");
}

std::string_view XmlReader::innermost() const {
  return name_starts_.empty() ? std::string_view() : std::string_view(open_names_).substr(name_starts_.back());
}

void XmlReader::pop() {
  open_names_.resize(name_starts_.back());
  name_starts_.pop_back();
}

}  // namespace portico
