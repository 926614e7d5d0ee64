#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shared/file.hpp"

namespace portico {

// Keeps the pages of a file that were read last, for work that reads a little at a time in several places.
// The file must not change once it has been read.
class BufferedFile final : public File {
 public:
  explicit BufferedFile(File& file) : file_(file) {}

  [[nodiscard]] std::size_t size() const override { return file_.size(); }
  [[nodiscard]] std::string read(std::size_t offset, std::size_t length) override;

 private:
  struct Page {
    std::size_t index;
    std::string bytes;
  };

  [[nodiscard]] const std::string& page(std::size_t index);

  File& file_;
  // The latest first.
  std::vector<Page> pages_;
};

}  // namespace portico
