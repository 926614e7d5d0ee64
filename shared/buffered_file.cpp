#include "shared/buffered_file.hpp"

#include <algorithm>

namespace portico {
namespace {

constexpr std::size_t page_bytes = 64UZ * 1024;
constexpr std::size_t most_pages = 16;

}  // namespace

std::string BufferedFile::read(std::size_t offset, std::size_t length) {
  std::string bytes;
  while (bytes.size() < length && offset + bytes.size() < size()) {
    const std::size_t at = offset + bytes.size();
    const std::string& source = page(at / page_bytes);
    if (at % page_bytes >= source.size()) break;
    bytes.append(source, at % page_bytes, length - bytes.size());
  }
  return bytes;
}

const std::string& BufferedFile::page(std::size_t index) {
  auto found = std::ranges::find(pages_, index, &Page::index);
  if (found == pages_.end()) {
    if (pages_.size() == most_pages) pages_.pop_back();
    found = pages_.insert(pages_.end(), {index, file_.read(index * page_bytes, page_bytes)});
  }
  std::rotate(pages_.begin(), found, found + 1);
  return pages_.front().bytes;
}

}  // namespace portico
