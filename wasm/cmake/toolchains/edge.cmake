include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)

# Emscripten 4.0.9 expects other versions of LLVM and binaryen than conda-forge has.
set(CMAKE_C_FLAGS_INIT "-msimd128 -Wno-version-check")
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -Wno-version-check")
