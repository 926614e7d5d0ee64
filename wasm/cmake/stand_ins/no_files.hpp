// cctz can look for zone files on disk and describe a zone through a stream. Portico uses neither, and these stand-ins
// keep the file system and 200 KB of locale code out of the module.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace std {

struct NoStream {
  explicit NoStream(const string& /*path*/ = {}) {}

  [[nodiscard]] static bool is_open() { return false; }
  [[nodiscard]] static string str() { return {}; }
  NoStream& operator<<(const auto& /*value*/) { return *this; }
};

inline void getline(NoStream& /*stream*/, string& /*line*/) {}
inline char* no_variable(const char* /*name*/) { return nullptr; }

}  // namespace std

// NOLINTBEGIN(readability-identifier-naming): they replace the standard library's names.
#define ifstream NoStream
#define ostringstream NoStream
#define getenv no_variable
#define fopen(...) nullptr
// NOLINTEND(readability-identifier-naming)
