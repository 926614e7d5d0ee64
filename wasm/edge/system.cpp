// What Emscripten's C library would import. Defining it here leaves wasm/abi.h as the module's only imports.
// The module has no files and no environment, and the C library's last words before an abort go to the log.
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <wasi/api.h>

#include "wasm/edge/edge_host.hpp"

// NOLINTBEGIN(readability-identifier-naming): the C library chose these names.
extern "C" {

// The shim takes a new view of the memory for every access.
void emscripten_notify_memory_growth(std::size_t /*memory*/) {}

__wasi_errno_t __wasi_fd_write(__wasi_fd_t /*fd*/, const __wasi_ciovec_t* iovs, std::size_t iovs_len,
                               __wasi_size_t* nwritten) {
  std::string text;
  for (const __wasi_ciovec_t& piece : std::span(iovs, iovs_len)) text.append(piece.buf, piece.buf + piece.buf_len);
  portico::edge::EdgeHost().log(text);
  *nwritten = text.size();
  return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wasi_fd_read(__wasi_fd_t, const __wasi_iovec_t*, std::size_t, __wasi_size_t*) {
  return __WASI_ERRNO_BADF;
}
__wasi_errno_t __wasi_fd_seek(__wasi_fd_t, __wasi_filedelta_t, __wasi_whence_t, __wasi_filesize_t*) {
  return __WASI_ERRNO_BADF;
}
__wasi_errno_t __wasi_fd_fdstat_get(__wasi_fd_t, __wasi_fdstat_t*) { return __WASI_ERRNO_BADF; }
__wasi_errno_t __wasi_fd_close(__wasi_fd_t) { return __WASI_ERRNO_BADF; }

__wasi_errno_t __wasi_environ_sizes_get(__wasi_size_t* argc, __wasi_size_t* argv_buf_size) {
  *argc = *argv_buf_size = 0;
  return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wasi_environ_get(std::uint8_t**, std::uint8_t*) { return __WASI_ERRNO_SUCCESS; }

__wasi_errno_t __wasi_clock_time_get(__wasi_clockid_t /*id*/, __wasi_timestamp_t /*precision*/,
                                     __wasi_timestamp_t* time) {
  *time = std::chrono::nanoseconds(portico::edge::EdgeHost().now().time_since_epoch()).count();
  return __WASI_ERRNO_SUCCESS;
}

void __wasi_proc_exit(__wasi_exitcode_t) { __builtin_trap(); }
}
// NOLINTEND(readability-identifier-naming)
