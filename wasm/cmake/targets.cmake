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
  target_sources(${target} PRIVATE ${sources} ${PROJECT_SOURCE_DIR}/shared/result.hpp)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE portico_flags)
endfunction()
