// Debian compiles wasi-libc with the stack protector, but leaves out the two symbols that it needs.
#include <stdint.h>

__attribute__((weak)) uintptr_t __stack_chk_guard = 0xff0a0d00;

__attribute__((weak, noreturn)) void __stack_chk_fail(void) { __builtin_trap(); }
