# shellcheck shell=bash
# What the benchmarks share.

export LC_ALL=C
work=$(mktemp -d)
cache=$work/cache
trap 'rm -rf "$work"' EXIT

die() {
  echo "bench: $*" >&2
  exit 2
}

# Prints "CPU-seconds peak-kilobytes wall-seconds", and leaves the command's output in $work/out.
measure() {
  local status=0 TIMEFORMAT='%3U %3S %3R'
  # The shell's clock has milliseconds; only GNU time knows the memory.
  { time command time -f %M -o "$work/peak" "$@" >"$work/out" 2>"$work/err"; } 2>"$work/time" ||
    status=$?
  awk -v peak="$(tail -n 1 "$work/peak")" '{ print $1 + $2, peak, $3 }' "$work/time"
  return "$status"
}

# usage: measure_lint CUDALINT ARGUMENT...
measure_lint() {
  local status=0
  XDG_CACHE_HOME=$cache measure "$@" || status=$?
  ((status < 2)) || die "cudalint failed: $(<"$work/err")"
}

# Leaves only the system headers in the cache.
forget_files() { rm -rf "$cache/cudalint/entries"; }
