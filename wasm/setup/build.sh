# Configures and builds the CMake presets. Sourced by ./run.

presets=(native edge wasi)

# build PRESET [TARGET|FILE.cpp...]
build() {
  local preset=$1 target targets=()
  shift
  for target in "$@"; do
    # To Ninja, `FILE^` is the object made from that file.
    if [[ $target == *.cpp ]]; then target=$(realpath "$target")^; fi
    targets+=("$target")
  done
  with_preset "$preset" run_ninja "$preset" "${targets[@]}"
}

# with_preset PRESET COMMAND...: runs the command with the preset set up and configured, and its folder locked.
with_preset() {
  need_toolchain "$1"
  need_libraries "$1"
  locked "$root/build/$1.lock" configure_then "$@"
}

need_toolchain() {
  case $1 in
    edge) need_emscripten ;;
    native) need_debian_packages clang-19 lld-19 llvm-19 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev ;;
    wasi)
      if [[ -z ${WASI_SDK_PATH-} ]]; then
        need_debian_packages clang-19 lld-19 llvm-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 \
          libclang-rt-19-dev-wasm32
      fi
      ;;
    *) die "There is no preset '$1'. Choose one of: ${presets[*]}." ;;
  esac
  need_tools
}

# CMake follows most changes by itself, but never looks again at the toolchain or its own location.
configure_then() {
  local preset=$1 key
  shift
  key=$({
    echo "$root $tools $headers $tzdata ${WASI_SDK_PATH-}"
    cat "$root/CMakePresets.json" "$root/wasm/cmake/toolchains/$preset.cmake"
  } | digest)
  fill "$root/build/$preset" "$key" configure "$preset"
  "$@"
}

configure() {
  say "Configuring $1"
  quietly cmake -S "$root" --preset "$1"
}

run_ninja() {
  local preset=$1
  shift
  say "Building $preset"
  ninja -C "$root/build/$preset" -j "${PORTICO_JOBS:-$(nproc)}" -k 0 "$@" >&2
}
