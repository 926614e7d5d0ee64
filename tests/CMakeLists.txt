# What runs on every host: the tools that only tests may call, and the suite that each store must pass.
set(on_every_host fixture_pack/*.cpp host_suite/*.cpp)

if(PORTICO_PRESET STREQUAL "native")
  portico_executable(portico-tests ${on_every_host} support/*.cpp shared/*.cpp worker/*.cpp)
  target_link_libraries(portico-tests PRIVATE portico_worker doctest)

  # Debian builds libFuzzer against libstdc++. The host suite brings doctest itself, which MemoryHost uses.
  portico_executable(portico-fuzz fuzz/*.cpp support/memory_host.cpp host_suite/suite.cpp)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} --print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
  target_link_libraries(portico-fuzz PRIVATE portico_worker doctest ${libfuzzer} -l:libstdc++.so.6)
  set_target_properties(portico-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  portico_executable(${module}-test ${on_every_host})
  target_link_libraries(${module}-test PRIVATE portico_entry portico_worker doctest)
  # Any more would have Binaryen spend a minute on a module that is never shipped.
  target_link_options(${module}-test PRIVATE -O1)
endif()
