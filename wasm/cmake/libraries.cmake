# Third-party libraries, built from the sources that ./run has fetched into the cache.

set(PORTICO_CACHE $ENV{PORTICO_CACHE} CACHE PATH "Where ./run keeps toolchains and third-party sources")
set(PORTICO_HEADERS $ENV{PORTICO_HEADERS} CACHE PATH "The include folder of the header-only libraries")
set(PORTICO_ZONES $ENV{PORTICO_ZONES} CACHE PATH "The folder of zones.bin")
set(stand_ins ${CMAKE_CURRENT_LIST_DIR}/stand_ins)

# Each row of the table gives a variable NAME_source.
set(table ${PROJECT_SOURCE_DIR}/wasm/setup/libraries.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(STRINGS ${table} rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  string(REGEX MATCH "^([^ ]+) +([^ ]+)" _ "${row}")
  set(${CMAKE_MATCH_1}_source ${PORTICO_CACHE}/sources/${CMAKE_MATCH_1}-${CMAKE_MATCH_2})
endforeach()

# Optimised on every preset, and exempt from our warnings.
function(third_party name include_folder)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC ${include_folder})
  target_compile_options(${name} PRIVATE -O2 -w)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# nlohmann/json
add_library(json INTERFACE)
target_include_directories(json SYSTEM INTERFACE ${PORTICO_HEADERS})
target_compile_definitions(json INTERFACE JSON_NOEXCEPTION JSON_NO_IO JSON_USE_IMPLICIT_CONVERSIONS=0)

# doctest
add_library(doctest INTERFACE)
target_include_directories(doctest SYSTEM INTERFACE ${PORTICO_HEADERS})
target_compile_definitions(doctest INTERFACE
  DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_NO_MULTITHREADING DOCTEST_CONFIG_NO_POSIX_SIGNALS
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

# libsodium has no random source of its own here: call randombytes_set_implementation before sodium_init.
set(folder ${libsodium_source}/src/libsodium)
file(GLOB_RECURSE sources ${folder}/*.c)
list(FILTER sources EXCLUDE REGEX "/randombytes/(internal|sysrandom)/")
third_party(sodium ${folder}/include ${sources})
target_include_directories(sodium PRIVATE ${folder}/include/sodium)
target_compile_options(sodium PRIVATE -U__EMSCRIPTEN__ -fno-strict-aliasing -fno-strict-overflow)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC PRIVATE
  CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_C_VARARRAYS HAVE_WEAK_SYMBOLS HAVE_POSIX_MEMALIGN _GNU_SOURCE
  RANDOMBYTES_CUSTOM_IMPLEMENTATION RANDOMBYTES_DEFAULT_IMPLEMENTATION=NULL)

# pugixml
third_party(pugixml ${pugixml_source}/src ${pugixml_source}/src/pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_EXCEPTIONS PUGIXML_NO_XPATH)

# Snowball's English stemmer, and the German one that also reads ä as ae.
set(sources runtime/api runtime/utilities src_c/stem_UTF_8_english src_c/stem_UTF_8_german2)
list(TRANSFORM sources REPLACE ".+" "${snowball_source}/\\0.c")
third_party(snowball "${snowball_source};${snowball_source}/src_c" ${sources})

# utf8proc
third_party(utf8proc ${utf8proc_source} ${utf8proc_source}/utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

# cctz's reader of TZif files, and the files.
set(sources time_zone_fixed time_zone_if time_zone_info time_zone_posix zone_info_source)
list(TRANSFORM sources REPLACE ".+" "${cctz_source}/src/\\0.cc")
third_party(cctz "${cctz_source}/include;${cctz_source}/src" ${sources})
target_compile_options(cctz PRIVATE -Oz -ffunction-sections "SHELL:-include \"${stand_ins}/no_files.hpp\"")
set_source_files_properties(${PROJECT_SOURCE_DIR}/shared/zone.cpp PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${PORTICO_ZONES};-Wno-c23-extensions")

# ICU's charset detector alone, which needs none of ICU's data. libc's iconv does the converting.
set(folder ${icu_source}/source)
set(sources
  i18n/csdetect i18n/csmatch i18n/csr2022 i18n/csrecog i18n/csrmbcs i18n/csrsbcs i18n/csrucode i18n/csrutf8
  i18n/inputext i18n/ucln_in i18n/ucsdet
  common/cmemory common/cstring common/uarrsort common/ucln_cmn common/uenum common/umutex common/uobject
  common/ustring common/uinvchar)
list(TRANSFORM sources REPLACE ".+" "${folder}/\\0.cpp")
third_party(ucsdet "${folder}/common;${folder}/i18n" ${sources})
target_compile_definitions(ucsdet PUBLIC U_STATIC_IMPLEMENTATION)
# ICU does not compile without RTTI, and its files refer to much that the detector never calls and the linker must drop.
target_compile_options(ucsdet PRIVATE -frtti -ffunction-sections -fdata-sections)
target_link_options(ucsdet INTERFACE -Wl,--gc-sections)

# zlib's inflate, and minizip's reader.
set(sources adler32 crc32 inffast inflate inftrees zutil contrib/minizip/ioapi contrib/minizip/unzip)
list(TRANSFORM sources REPLACE ".+" "${zlib_source}/\\0.c")
third_party(minizip "${zlib_source};${zlib_source}/contrib/minizip" ${sources})
target_compile_definitions(minizip PRIVATE USE_FILE32API)

# libyaml's parser.
set(sources api parser reader scanner)
list(TRANSFORM sources REPLACE ".+" "${libyaml_source}/src/\\0.c")
third_party(yaml ${libyaml_source}/include ${sources})
target_compile_options(yaml PRIVATE -Oz)
target_compile_definitions(yaml PRIVATE
  YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

# QuickJS's regular expressions alone.
set(sources cutils libregexp libunicode)
list(TRANSFORM sources REPLACE ".+" "${quickjs_source}/\\0.c")
third_party(regexp ${quickjs_source} ${sources})
target_compile_options(regexp PRIVATE -Oz)

if(NOT PORTICO_PRESET STREQUAL "wasi")
  return()
endif()

# SQLite
third_party(sqlite ${sqlite3_source}/amalgamation ${sqlite3_source}/amalgamation/sqlite3.c)
target_compile_definitions(sqlite PRIVATE SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION SQLITE_TEMP_STORE=3)
# The shared-memory half of the write-ahead log needs mmap's constants to compile. The VFS `unix-none` never runs it.
target_compile_options(sqlite PRIVATE -D_GNU_SOURCE -D_WASI_EMULATED_MMAN "SHELL:-include sys/mman.h")

# What the libraries expect and WASI lacks.
target_compile_options(doctest INTERFACE "SHELL:-include \"${stand_ins}/fstream.hpp\"")
target_compile_options(ucsdet PRIVATE "SHELL:-include \"${stand_ins}/mutex.hpp\"")
target_compile_definitions(sodium PRIVATE _WASI_EMULATED_SIGNAL)
target_link_libraries(sodium PRIVATE wasi-emulated-signal)
third_party(stack_protector "" ${stand_ins}/stack_protector.c)
target_link_libraries(portico_flags INTERFACE stack_protector)
