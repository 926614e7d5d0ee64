# The toolchains: conda-forge environments in the cache, Debian packages and node_modules. Sourced by ./run.

# The folders of the conda environments, each empty until it is needed.
tools='' binaryen='' headers='' tzdata='' tidy=''

need_tools() {
  if [[ -n $tools ]]; then return; fi
  need_conda_environment tools emscripten=4.0.9 nodejs=24 cmake=4 ninja ccache=4
  # Linking at -O2 fails with binaryen 117, the only one that conda-forge lets share Emscripten's environment.
  need_conda_environment binaryen binaryen=121
  # Only these go on PATH: the environment also holds a clang, a linker and a Python that would hide the system's.
  once "$tools/portico-bin" "${exposed_tools[*]}" expose_tools
  export PATH=$tools/portico-bin:$PATH
  export CCACHE_DIR=$PORTICO_CACHE/ccache
  export EMSCRIPTEN=$tools/lib/emscripten-4.0.9
  export EMSDK_PYTHON=$tools/bin/python3
  export EM_BINARYEN_ROOT=$binaryen
  export EM_CACHE=$tools/portico-emscripten-cache
}

exposed_tools=(node npm npx cmake ninja ccache)

expose_tools() {
  mkdir "$tools/portico-bin"
  for tool in "${exposed_tools[@]}"; do ln -s "../bin/$tool" "$tools/portico-bin/"; done
}

# The first link would build these by itself, but without a word for a minute or two.
need_emscripten() {
  need_tools
  once "$EM_CACHE" built build_emscripten_libraries
}

build_emscripten_libraries() {
  say "Building Emscripten's C and C++ libraries, which takes a minute or two"
  "$EMSCRIPTEN/embuilder" build sysroot libc libcompiler_rt libc++-noexcept libc++abi-noexcept
}

need_node_modules() {
  need_tools
  local key
  key=$(digest <"$root/package-lock.json")
  once "$root/node_modules" "$key" install_node_modules
}

install_node_modules() {
  say "Installing the npm packages"
  cd "$root"
  npm ci --prefer-offline --no-audit --no-fund
}

# need_conda_environment NAME PACKAGE...: sets the variable NAME to an environment with these packages.
# Each list gets a folder of its own, so checkouts of different commits never replace each other's tools.
need_conda_environment() {
  local name=$1 prefix
  shift
  prefix=$PORTICO_CACHE/conda/$name-$(digest <<<"$*")
  once "$prefix" "$*" create_conda_environment "$prefix" "$@"
  declare -g "$name=$prefix"
}

create_conda_environment() {
  local prefix=$1 conda
  shift
  conda=$(type -P micromamba || type -P mamba || type -P conda) ||
    die "Portico's compilers come from conda-forge, and neither micromamba, mamba nor conda is on PATH.
Install one of them (micromamba is a single file; see \"Micromamba Installation\" in the mamba manual), then try again."
  say "Installing from conda-forge: $*"
  MAMBA_ROOT_PREFIX=$PORTICO_CACHE/mamba \
    "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  for package in "$@"; do
    compgen -G "$prefix/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null || die "$conda did not install $package."
  done
}

need_browser() {
  if ! type -P chromium >/dev/null; then need_debian_packages chromium fonts-liberation; fi
}

need_debian_packages() {
  if have_debian_packages "$@"; then return; fi
  locked "$PORTICO_CACHE/locks/apt" install_debian_packages "$@" </dev/null >&2
}

have_debian_packages() {
  local states
  states=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null) &&
    ! grep -qvx installed <<<"$states"
}

install_debian_packages() {
  if have_debian_packages "$@"; then return; fi
  type -P apt-get >/dev/null || die "This step needs Debian's packages $*, and there is no apt-get here."
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
  say "Installing from Debian: $*"
  # After an interrupted installation, apt refuses to work until dpkg has finished it.
  if [[ -n $(ls -A /var/lib/dpkg/updates) ]]; then "${as_root[@]}" dpkg --configure --pending; fi
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" apt-get install -qy --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
}
