# ./run lint and ./run format. Sourced by ./run.

# lint [FILES]: runs every check that applies to one of the files, and fails at the end if any did.
lint() {
  local cpp shell scripts failed=()
  sort_files "$@"

  if ((${#cpp[@]})); then
    need_debian_packages clang-format-19 clang-tools-19
    # From version 22 on it skips the system headers, which is most of each source.
    need_conda_environment tidy clang-tools=22
    # clang-tidy takes each file's flags from a configured preset.
    for preset in "${presets[@]}"; do with_preset "$preset" quietly ninja -C "build/$preset" build.ninja; done
    check clang-format clang-format-19 --dry-run --Werror "${cpp[@]}"
    check layering node tests/lint/layers.mjs "${cpp[@]}"
    PORTICO_TIDY=$tidy/bin/clang-tidy check clang-tidy node tests/lint/tidy.mjs "${cpp[@]}"
  fi
  if ((${#shell[@]})); then
    need_debian_packages shellcheck
    # The other scripts only make sense as parts of ./run, and are checked through it.
    check shellcheck shellcheck --external-sources --check-sourced run .ci/run
  fi
  if ((${#scripts[@]})); then
    need_node_modules
    check "ESLint and Prettier" npm run --silent lint
    check types npm run --silent typecheck
  fi
  ((${#failed[@]} == 0)) || die "These checks failed: $(printf '[%s] ' "${failed[@]}")"
}

check() {
  local name=$1
  shift
  say "Checking $name"
  "$@" || failed+=("$name")
}

# format [FILES]
format() {
  local cpp shell scripts
  sort_files "$@"

  if ((${#cpp[@]})); then
    need_debian_packages clang-format-19
    clang-format-19 -i "${cpp[@]}"
  fi
  if ((${#scripts[@]})); then
    need_node_modules
    if (($#)); then
      node_modules/.bin/prettier --log-level warn --write "${scripts[@]}"
    else
      npm run --silent format
    fi
  fi
}

# Moves to the repository's root, and sorts the given files and folders, or else all of them, into the caller's arrays
# `cpp`, `shell` and `scripts`.
sort_files() {
  local path paths=()
  for path in "$@"; do
    [[ -e $path ]] || die "There is no file $path."
    paths+=("$(realpath --relative-to="$root" "$path")")
  done
  cd "$root"

  cpp=() shell=() scripts=()
  local files
  files=$(git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "${paths[@]}")
  while read -r path; do
    if [[ ! -f $path ]]; then continue; fi
    case $path in
      *.cpp | *.hpp | *.c | *.h) cpp+=("$path") ;;
      *.sh | run | .ci/run) shell+=("$path") ;;
      *.ts | *.tsx | *.js | *.mjs | *.css) scripts+=("$path") ;;
    esac
  done <<<"$files"
}
