# Messages, locks and set-up steps that run once. Sourced by ./run.
#
# Everything here relies on `set -e`, which Bash turns off inside a condition: never call a step from `if`, `&&` or `||`.

PORTICO_CACHE=$(realpath -m "${PORTICO_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/portico}")
export PORTICO_CACHE

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'run: %s\n' "$*" >&2
  exit 1
}

# A short name for whatever arrives on standard input.
digest() { sha256sum | cut -c1-12; }

# locked FILE COMMAND...: runs the command in a subshell, while no other ./run holds the lock FILE.
locked() (
  local lock=$1
  shift
  # micromamba answers Ctrl-C by reporting success, and Bash would then carry on.
  trap 'exit 130' INT
  mkdir -p "$(dirname "$lock")"
  exec 9>"$lock"
  if ! flock --nonblock 9; then
    say "Waiting for another ./run to release $lock"
    flock 9
  fi
  "$@"
)

# once FOLDER KEY COMMAND...: has the command fill FOLDER, unless it has done so for the same KEY.
# The key is recorded last, so the work of an interrupted command is thrown away and done again.
once() {
  local folder=$1 key=$2 lock
  if is_done "$folder" "$key"; then return; fi
  lock=$PORTICO_CACHE/locks/$(basename "$folder")-$(digest <<<"$folder")
  locked "$lock" fill "$@" </dev/null >&2
}

is_done() { [[ -f $1/.done && $(<"$1/.done") == "$2" ]]; }

fill() {
  local folder=$1 key=$2
  shift 2
  if is_done "$folder" "$key"; then return; fi
  rm -f "$folder/.done"
  rm -rf "$folder"
  "$@"
  echo "$key" >"$folder/.done"
}

# quietly COMMAND...: shows the output of an external command only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$output"$'\n'"failed: $*"
}
