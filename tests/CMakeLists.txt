# What runs on every host: the tools that only tests may call, and the suite that each store must pass.
set(on_every_host fixture_pack/*.cpp host_suite/*.cpp)

if(PORTICO_PRESET STREQUAL "native")
  portico_executable(portico-tests ${on_every_host} support/*.cpp shared/*.cpp worker/*.cpp)
  target_link_libraries(portico-tests PRIVATE portico_worker doctest)
else()
  portico_executable(${module}-test ${on_every_host})
  target_link_libraries(${module}-test PRIVATE portico_entry portico_worker doctest)
  # Any more would have Binaryen spend a minute on a module that is never shipped.
  target_link_options(${module}-test PRIVATE -O1)
endif()
