// doctest names std::fstream for its --out option, and Debian's libc++ for WASI has none. This one never opens.
#pragma once

#include <istream>

#ifdef _LIBCPP_HAS_NO_FILESYSTEM
template <>
class std::basic_fstream<char> : public std::iostream {
 public:
  basic_fstream() : std::iostream(nullptr) {}

  void open(const char* /*path*/, openmode /*mode*/) { setstate(failbit); }
  [[nodiscard]] bool is_open() const { return false; }
  void close() {}
};
#endif
