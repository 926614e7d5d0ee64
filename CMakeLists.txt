cmake_minimum_required(VERSION 3.31)

if(NOT PORTICO_PRESET)
  message(FATAL_ERROR "Build with `./run build PRESET`, which provides the toolchain and the libraries.")
endif()

project(portico LANGUAGES C CXX)

include(wasm/cmake/flags.cmake)
include(wasm/cmake/libraries.cmake)
include(wasm/cmake/targets.cmake)

portico_library(portico_shared STATIC shared/*.cpp)
target_link_libraries(portico_shared PUBLIC json sodium pugixml utf8proc ucsdet minizip PRIVATE cctz snowball)

portico_library(portico_worker STATIC worker/*.cpp)
target_link_libraries(portico_worker PUBLIC portico_shared)

# Only the pack that reads OpenAPI documents sees these libraries' headers. RapidJSON is nothing but headers.
target_link_libraries(portico_worker PRIVATE $<LINK_ONLY:yaml> $<LINK_ONLY:regexp>)
file(GLOB_RECURSE api_pack CONFIGURE_DEPENDS worker/packs/api/*.cpp)
set_property(SOURCE ${api_pack} APPEND PROPERTY COMPILE_OPTIONS
  -isystem${libyaml_source}/include -isystem${rapidjson_source}/include -isystem${quickjs_source})

include(wasm/cmake/hot_code.cmake)

# A module is a host's entry plus a choice of packs: the shipped ones here, the fixtures in tests/.
if(NOT PORTICO_PRESET STREQUAL "native")
  portico_library(portico_entry OBJECT wasm/${PORTICO_PRESET}/*.cpp)
  target_link_libraries(portico_entry PUBLIC portico_worker)

  if(PORTICO_PRESET STREQUAL "wasi")
    target_link_libraries(portico_entry PUBLIC sqlite)
    set(module portico-wasi)
  else()
    set(module portico)
  endif()

  portico_executable(${module} wasm/shipped_packs.cpp)
  target_link_libraries(${module} PRIVATE portico_entry portico_worker)
  target_link_options(${module} PRIVATE ${shipped_link_options})
endif()

add_subdirectory(tests)
