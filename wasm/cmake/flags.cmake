# Compiler and linker flags. The global ones reach third-party code too; `portico_flags` is for ours alone.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# With paths made relative and the working directory left out of the hash, every checkout shares one cache.
find_program(CCACHE ccache REQUIRED)
set(CMAKE_C_COMPILER_LAUNCHER
    ${CCACHE} base_dir=${PROJECT_SOURCE_DIR} hash_dir=false compiler_type=clang depend_mode=true
    sloppiness=pch_defines,time_macros)
set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

add_library(portico_flags INTERFACE)
target_include_directories(portico_flags INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(portico_flags INTERFACE
  -Werror -Wall -Wextra -Wshadow -Wconversion
  -Wno-sign-conversion -Wno-missing-field-initializers -Wno-missing-designated-field-initializers
  # Test failures and stack traces name files from the repository's root.
  -ffile-prefix-map=../../= -fdebug-compilation-dir=.)

if(PORTICO_PRESET STREQUAL "native")
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(portico_flags INTERFACE -O0 -gline-tables-only ${sanitizers})
  # Coverage counters cost the tests little, and let the fuzzers link the same objects.
  target_compile_options(portico_flags INTERFACE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  target_compile_definitions(portico_flags INTERFACE _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
  target_link_options(portico_flags INTERFACE ${sanitizers})
  return()
endif()

set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .wasm)
# hot_code.cmake names the exceptions.
target_compile_options(portico_flags INTERFACE -Oz)

# The stack comes first in memory, so that overflowing it traps instead of overwriting data.
if(PORTICO_PRESET STREQUAL "edge")
  target_link_options(portico_flags INTERFACE
    -fno-exceptions --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -Wl,--stack-first)
  # The passes make the gzipped module smaller. The lowest addresses are the far end of the stack, and so unused.
  set(shipped_link_options
    -O2 -sBINARYEN_EXTRA_PASSES=--low-memory-unused,--skip-pass=memory-packing,--merge-similar-functions)
else()
  target_link_options(portico_flags INTERFACE -fno-exceptions -Wl,-z,stack-size=1048576,--stack-first,--strip-debug)
endif()
