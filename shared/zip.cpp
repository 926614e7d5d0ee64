#include "shared/zip.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include <unzip.h>

#include "shared/buffered_file.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::zip {
namespace {

// What minizip takes for an open file.
struct Stream {
  BufferedFile file;
  std::size_t position = 0;
};

Stream& stream_at(voidpf pointer) { return *static_cast<Stream*>(pointer); }

unzFile open_archive(Stream& stream) {
  zlib_filefunc64_def callbacks{
      .zopen64_file = [](voidpf self, const void*, int) { return self; },
      .zread_file = [](voidpf self, voidpf, void* out, uLong length) -> uLong {
        const std::string bytes = stream_at(self).file.read(stream_at(self).position, length);
        stream_at(self).position += bytes.size();
        return bytes.copy(static_cast<char*>(out), bytes.size());
      },
      .ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return stream_at(self).position; },
      .zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int origin) -> long {
        auto& [file, position] = stream_at(self);
        if (origin != ZLIB_FILEFUNC_SEEK_SET) offset += origin == ZLIB_FILEFUNC_SEEK_END ? file.size() : position;
        if (offset > file.size()) return -1;
        position = static_cast<std::size_t>(offset);
        return 0;
      },
      .zclose_file = [](voidpf, voidpf) { return 0; },
      .zerror_file = [](voidpf, voidpf) { return 0; },
      .opaque = &stream};
  return unzOpen2_64("", &callbacks);
}

// The archive's current member. minizip never unpacks more than the size that the archive declares.
class Member final : public File {
 public:
  Member(unzFile archive, std::size_t size) : archive_(archive), size_(size) { restart(); }

  [[nodiscard]] std::size_t size() const override { return size_; }

  [[nodiscard]] std::string read(std::size_t offset, std::size_t length) override {
    if (offset < start_) restart();
    while (start_ + unpacked_.size() < offset + length && unpack_more(offset)) continue;
    return unpacked_.substr(std::min(offset - start_, unpacked_.size()), length);
  }

  // Unpacks the rest, and checks the size and the checksum.
  [[nodiscard]] bool is_intact() {
    while (unpack_more(size_)) continue;
    return !has_failed_ && start_ + unpacked_.size() == size_ && unzCloseCurrentFile(archive_) == UNZ_OK;
  }

 private:
  void restart() {
    has_failed_ |= unzOpenCurrentFile(archive_) != UNZ_OK;
    unpacked_.clear();
    start_ = 0;
  }

  bool unpack_more(std::size_t keep_from) {
    constexpr unsigned piece_bytes = 64 * 1024;
    if (has_failed_ || start_ + unpacked_.size() == size_) return false;
    const std::size_t passed = std::min(keep_from - start_, unpacked_.size());
    unpacked_.erase(0, passed);
    start_ += passed;
    const std::size_t kept = unpacked_.size();
    unpacked_.resize(kept + piece_bytes);
    const int count = unzReadCurrentFile(archive_, unpacked_.data() + kept, piece_bytes);
    unpacked_.resize(kept + std::max(count, 0));
    has_failed_ = count <= 0;
    return !has_failed_;
  }

  unzFile archive_;
  std::size_t size_;
  // The bytes from `start_` on, as far as they are unpacked.
  std::string unpacked_;
  std::size_t start_ = 0;
  bool has_failed_ = false;
};

std::unexpected<Error> damaged() {
  return fail(Code::invalid, "the zip archive is damaged or incomplete; download it again");
}

bool is_clutter(std::string_view path) {
  const std::string name = lower_case(path.substr(path.find_last_of("/\\") + 1));
  return name.empty() || name.starts_with('.') || name == "thumbs.db" || name == "desktop.ini" ||
         name.ends_with(":zone.identifier") || path.contains("__MACOSX");
}

using Visitor = std::function<Result<>(std::string_view name, const unz_file_info64& facts)>;

Result<> for_each_member(unzFile archive, const Visitor& visit) {
  unz_global_info64 whole{};
  if (unzGetGlobalInfo64(archive, &whole) != UNZ_OK) return damaged();
  if (whole.number_entry > most_members)
    return fail(Code::too_large, "the zip archive has more than ", most_members, " members; split it");

  for (ZPOS64_T index = 0; index < whole.number_entry; ++index) {
    unz_file_info64 facts{};
    std::array<char, 1024> path{};
    if ((index == 0 ? unzGoToFirstFile(archive) : unzGoToNextFile(archive)) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &facts, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK) {
      return damaged();
    }
    if (!is_clutter(path.data())) TRY(visit(path.data(), facts));
  }
  return {};
}

// Banks' names differ at their end, which `quote` would cut off.
std::string label_of(std::string_view name) {
  std::string label(name);
  while (const auto fault = find_invalid_utf8(label)) label[*fault] = '?';
  std::ranges::replace_if(label, [](unsigned char letter) { return letter < ' '; }, '?');
  return label;
}

Result<> check_members(unzFile archive) {
  ZPOS64_T room = most_unpacked_bytes;
  return for_each_member(archive, [&](std::string_view name, const unz_file_info64& facts) -> Result<> {
    constexpr uLong encrypted = 1;
    if ((facts.flag & encrypted) != 0)
      return fail(Code::invalid, label_of(name), ": it is encrypted; unpack the zip archive with its password first");
    if (facts.compression_method != 0 && facts.compression_method != Z_DEFLATED)
      return fail(Code::invalid, label_of(name), ": it is not packed with Deflate; unpack the zip archive first");
    // Members that share their packed bytes would otherwise cost time without counting.
    const ZPOS64_T cost = std::max(facts.uncompressed_size, facts.compressed_size);
    if (cost > room)
      return fail(Code::too_large, "the zip archive unpacks to more than ", most_unpacked_bytes >> 20U,
                  " MB; split it");
    room -= cost;
    return {};
  });
}

}  // namespace

bool recognises(File& file) {
  const std::string start = file.read(0, 4);
  return start == "PK\x03\x04" || start == "PK\x05\x06";
}

Result<> read(File& archive, const MemberReader& read_member) {
  Stream stream{BufferedFile(archive)};
  const std::unique_ptr<void, decltype(&unzClose)> opened(open_archive(stream), unzClose);
  if (!opened) return damaged();
  TRY(check_members(opened.get()));
  return for_each_member(opened.get(), [&](std::string_view name, const unz_file_info64& facts) -> Result<> {
    Member member(opened.get(), static_cast<std::size_t>(facts.uncompressed_size));
    const std::string label = label_of(name);
    Result<> outcome = read_member(label, member);
    // Damage is the cause of whatever else went wrong.
    if (!member.is_intact()) outcome = damaged();
    if (!outcome) return fail(outcome.error().code, label, ": ", outcome.error().message);
    return {};
  });
}

}  // namespace portico::zip
