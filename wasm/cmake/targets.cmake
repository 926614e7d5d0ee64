# Targets made of our own code. Patterns reach into subfolders, so a new source file needs no CMake edit.

function(portico_library name type)
  add_library(${name} ${type})
  portico_sources(${name} ${ARGN})
endfunction()

function(portico_executable name)
  add_executable(${name})
  portico_sources(${name} ${ARGN})
endfunction()

function(portico_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources} ${PROJECT_SOURCE_DIR}/wasm/cmake/precompiled.hpp)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE portico_flags)
  target_compile_options(${target} PRIVATE "SHELL:-include-pch \"${pch}\"")
  set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS ${pch})
  add_dependencies(${target} pch)
endfunction()

# A precompiled header records the paths of its inputs. target_precompile_headers would put one of them in the build
# folder, and no other checkout could use the cached objects. So the header is compiled from a copy in the cache.
set(header ${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp)
file(SHA1 ${header} hash)
set(copy ${PORTICO_CACHE}/precompiled/${hash}.hpp)
configure_file(${header} ${copy} COPYONLY)

add_library(precompiled OBJECT ${copy})
set_source_files_properties(${copy} PROPERTIES LANGUAGE CXX)
target_compile_options(precompiled PRIVATE -xc++-header -fpch-instantiate-templates "SHELL:-Xclang -fno-pch-timestamp")
target_link_libraries(precompiled PRIVATE portico_flags json)

# CMake takes the result for an object file. This gives it the name by which ccache knows a precompiled header.
set(pch ${PROJECT_BINARY_DIR}/precompiled.pch)
add_custom_command(OUTPUT ${pch}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:precompiled> ${pch}
  DEPENDS precompiled $<TARGET_OBJECTS:precompiled>)
add_custom_target(pch DEPENDS ${pch})
