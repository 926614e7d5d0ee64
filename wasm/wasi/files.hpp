#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "shared/result.hpp"

namespace portico::wasi {

class OpenFile {
 public:
  // `flags` are those of POSIX `open`. A missing file is `not_found`; with O_EXCL, an existing one is a `conflict`.
  [[nodiscard]] static Result<OpenFile> open(const std::string& path, int flags);

  OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  OpenFile& operator=(OpenFile&&) = delete;
  ~OpenFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

[[nodiscard]] Result<std::string> read_small_file(const std::string& path);

// A reader sees the old file or the new one, never a part.
[[nodiscard]] Result<> replace_file(const std::string& path, std::string_view content);

// Keeps a second process out of a folder.
//
// WASI has no locks, so this is a file, and a killed process leaves it behind. A launcher may hold a lock of the
// operating system and name it as `guard`. A file left under the same guard is then known to be stale.
class FolderLock {
 public:
  [[nodiscard]] static Result<FolderLock> acquire(const std::string& folder, std::string_view guard);

  FolderLock(FolderLock&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  FolderLock& operator=(FolderLock&&) = delete;
  ~FolderLock();

 private:
  explicit FolderLock(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace portico::wasi
