#include "wasm/wasi/files.hpp"

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "wasm/wasi/streams.hpp"

namespace portico::wasi {
namespace {

std::unexpected<Error> system_failure(std::string_view action, std::string_view path) {
  Code code = Code::internal;
  if (errno == ENOENT) code = Code::not_found;
  if (errno == EEXIST) code = Code::conflict;
  return fail(code, "cannot ", action, ' ', path, ": ", std::strerror(errno));
}

Result<> write_file(const std::string& path, std::string_view content) {
  const OpenFile file = TRY(OpenFile::open(path, O_WRONLY | O_CREAT | O_TRUNC));
  TRY(write_all(file.descriptor(), content));
  if (fsync(file.descriptor()) != 0) return system_failure("write", path);
  return {};
}

}  // namespace

Result<OpenFile> OpenFile::open(const std::string& path, int flags) {
  const int descriptor = ::open(path.c_str(), flags, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return system_failure("open", path);
  return OpenFile(descriptor);
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<std::string> read_small_file(const std::string& path) {
  constexpr std::size_t most_bytes = std::size_t{64} * 1024;
  const OpenFile file = TRY(OpenFile::open(path, O_RDONLY));
  return read_up_to(file.descriptor(), most_bytes);
}

Result<> replace_file(const std::string& path, std::string_view content) {
  const std::string draft = path + ".new";
  TRY(write_file(draft, content));
  if (std::rename(draft.c_str(), path.c_str()) != 0) return system_failure("write", path);
  return {};
}

Result<FolderLock> FolderLock::acquire(const std::string& folder, std::string_view guard) {
  std::string path = folder + "/lock";
  const Result<OpenFile> file = OpenFile::open(path, O_WRONLY | O_CREAT | O_EXCL);
  if (file) {
    FolderLock lock(std::move(path));
    TRY(write_all(file->descriptor(), guard));
    return lock;
  }
  if (file.error().code != Code::conflict) return std::unexpected(file.error());
  if (!guard.empty() && read_small_file(path) == guard) return FolderLock(std::move(path));
  return fail(Code::conflict, "another process is using ", folder, ". Stop it, or remove ", path, " if there is none.");
}

FolderLock::~FolderLock() {
  if (!path_.empty()) unlink(path_.c_str());
}

}  // namespace portico::wasi
