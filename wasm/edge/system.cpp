// What Emscripten's C library would import. Defining it here leaves wasm/abi.h as the module's only imports.
#include <cstddef>

extern "C" {

// The shim takes a new view of the memory for every access.
void emscripten_notify_memory_growth(std::size_t /*memory*/) {}
}
