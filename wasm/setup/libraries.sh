# Fetches third-party code into the cache. Sourced by ./run.

# need_libraries PRESET
need_libraries() {
  # Apart from the tools, so that this include folder holds nothing made for the build machine.
  need_conda_environment headers nlohmann_json=3.12.0 doctest=2.5.2
  export PORTICO_HEADERS=$headers/include

  need_conda_environment tzdata tzdata=2026c
  export PORTICO_ZONES=$tzdata/portico-zones
  once "$PORTICO_ZONES" "$(declare -f pack_zones)" pack_zones

  local name version suite used_by sha256 folder recipe
  while read -r name version suite used_by sha256; do
    if [[ $name == \#* || $used_by != *$1* ]]; then continue; fi
    folder=$PORTICO_CACHE/sources/$name-$version
    recipe=$(declare -f "prepare_$name" || true)
    once "$folder" "$sha256$recipe" fetch_library "$folder" "$name" "$version" "$suite" "$sha256"
  done <"$root/wasm/setup/libraries.txt"
}

# Makes the archive that shared/zone.cpp embeds. Zones with the same rules are hard links, and are stored once.
pack_zones() {
  mkdir -p "$PORTICO_ZONES"
  cd "$PORTICO_ZONES"
  local year_2000=946684800 inode size name last='' offset=0 end=0
  PATH=$PATH:/usr/sbin quietly zic -b slim -r "@$year_2000" -d files "$tzdata/share/zoneinfo/tzdata.zi"
  while read -r inode size name; do
    if [[ $inode != "$last" ]]; then
      cat "files/$name" >>rules
      last=$inode offset=$end end=$((end + size))
    fi
    echo "$name $offset $size"
  done < <(find files -type f -printf '%i %s %P\n' | sort) >names
  echo | cat names - rules >zones.bin
  rm -r files names rules
}

fetch_library() {
  local folder=$1 name=$2 version=$3 suite=$4 sha256=$5
  local download=$folder.download
  need_debian_packages dpkg-dev debian-archive-keyring
  say "Fetching $name $version"
  rm -rf "$download"
  mkdir -p "$download"
  cd "$download"
  locked "$PORTICO_CACHE/locks/apt-$suite" download_source_package "$name" "$suite"
  [[ $(sha256sum ./*.orig.tar.*) == *"$sha256"* ]] ||
    die "Debian $suite's $name does not match wasm/setup/libraries.txt. The download is in $download."
  quietly dpkg-source --extract ./*.dsc "$folder"
  cd "$folder"
  rm -rf "$download"
  if declare -F "prepare_$name" >/dev/null; then "prepare_$name"; fi
}

# Runs apt with a source list and state of its own, which takes no privileges and leaves the system's alone.
download_source_package() {
  local name=$1 suite=$2 state=$PORTICO_CACHE/apt/$2 mirror
  mirror=${PORTICO_DEBIAN_MIRROR:-$(system_debian_mirror)}
  [[ -n $mirror ]] || die "apt knows no Debian mirror here. Set PORTICO_DEBIAN_MIRROR to the URL of one."
  mkdir -p "$state/lists/partial"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
  local apt=(apt-get -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state")
  quietly "${apt[@]}" update --error-on=any
  quietly "${apt[@]}" source --download-only --only-source "$name"
}

# The first configured source of a Debian release proper, as opposed to its security updates or a vendor's packages.
system_debian_mirror() {
  # shellcheck disable=SC2016 # apt expands these, not the shell.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk '!found && $1 ~ /^(bookworm|trixie|stable|oldstable)$/ && $2 ~ /\/debian\/?$/ { found = 1; print $2 }'
}

# A function prepare_NAME, where there is one, finishes a freshly unpacked library from inside its folder.

prepare_libsodium() { cp builds/msvc/version.h src/libsodium/include/sodium/; }

# This release adds to a null pointer to see whether its stack must grow, which is undefined.
prepare_rapidjson() {
  sed -i 's/stackTop_ + sizeof(T) \* count > stackEnd_/sizeof(T) * count > size_t(stackEnd_ - stackTop_)/' \
    include/rapidjson/internal/stack.h
}

prepare_snowball() {
  need_debian_packages gcc libc6-dev make
  quietly make src_c/stem_UTF_8_english.c src_c/stem_UTF_8_german2.c
}

prepare_sqlite3() {
  need_debian_packages gcc libc6-dev make tcl
  say "Generating SQLite's amalgamation"
  mkdir amalgamation
  cd amalgamation
  quietly ../configure --disable-tcl
  quietly make sqlite3.c
  # This release turns the write-ahead log off under WASI for want of shared memory, which exclusive locking never uses.
  sed -i '/^# define SQLITE_OMIT_WAL 1.*requires shared memory/d' sqlite3.c sqlite3.h
}
