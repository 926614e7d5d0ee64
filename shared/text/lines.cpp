#include "shared/text/lines.hpp"

#include <utility>

namespace portico {
namespace {

std::string with_line_feeds(std::string_view text, std::string_view line_end) {
  std::string out;
  for (auto end = text.find(line_end); end != std::string_view::npos; end = text.find(line_end)) {
    out.append(text.substr(0, end)).push_back('\n');
    text.remove_prefix(end + line_end.size());
  }
  return out.append(text);
}

}  // namespace

Result<std::optional<Line>> LineReader::next() {
  std::size_t end = buffer_.find('\n', position_);
  while (end == std::string::npos && buffer_.size() - position_ <= most_line_bytes && refill())
    end = buffer_.find('\n', position_);
  if (position_ == buffer_.size()) return std::nullopt;

  const Line line{.text = std::string_view(buffer_).substr(position_, end - position_),
                  .number = ++number_,
                  .ended = end != std::string::npos};
  if (line.text.size() > most_line_bytes)
    return fail_at(line.number, "the line is longer than ", most_line_bytes / 1024, " KB");
  position_ = line.ended ? end + 1 : buffer_.size();
  return line;
}

bool LineReader::refill() {
  buffer_.erase(0, std::exchange(position_, 0));
  if (!text_->append_to(buffer_)) return false;
  if (!other_line_end_.empty()) buffer_ = with_line_feeds(buffer_, other_line_end_);
  return true;
}

}  // namespace portico
