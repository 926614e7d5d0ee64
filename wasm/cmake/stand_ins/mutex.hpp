// ICU guards its one-time set-up with locks, which libc++ for WASI lacks. With a single thread they need do nothing.
#pragma once

#include <version>

#ifdef _LIBCPP_HAS_NO_THREADS
namespace std {

struct mutex {
  void lock() {}
  void unlock() {}
};

template <class Mutex>
struct unique_lock {
  explicit unique_lock(Mutex& /*mutex*/) {}
};

struct condition_variable {
  void wait(unique_lock<mutex>& /*lock*/) {}
  void notify_all() {}
};

}  // namespace std
#endif
