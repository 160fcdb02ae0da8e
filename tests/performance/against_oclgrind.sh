#!/usr/bin/env bash
# Times `clinic check` and Oclgrind, with its race and uninitialised-value checks, on one tiled
# product. Each time is that of the whole command, compiling included. Run it on a quiet machine.
#
#   tests/performance/against_oclgrind.sh [SIZE [CLINIC]]
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
size=${1:-256}
clinic=$(realpath -m "${2:-$here/../../build/bin/clinic}")

fail() {
    echo "$1" >&2
    exit "$2"
}

[[ $size =~ ^[1-9][0-9]*$ && $((size % 16)) == 0 ]] || fail "SIZE must be a multiple of 16" 2
[[ -x $clinic ]] || fail "$clinic is missing: build the project first" 3
command -v oclgrind-kernel > /dev/null || fail "oclgrind-kernel is missing: install oclgrind" 3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$here/tiled.cu" "$here/tiled.cl" "$scratch"
cd "$scratch"

bytes=$((size * size * 4))
cat > tiled.sim << SIM
tiled.cl
matmul
$size $size 1
16 16 1
<size=$bytes float fill=1>
<size=$bytes float fill=2>
<size=$bytes float noinit dump>
<size=4 int fill=$size>
SIM

# Prints the seconds that a command takes, if it gets every cell right.
seconds() {
    local start=$EPOCHREALTIME end right
    "$@" > out.txt 2> err.txt || fail "$1 failed: $(cat err.txt)" 1
    end=$EPOCHREALTIME
    right=$(grep -c "\] = $((2 * size))\$" out.txt || true)
    ((right == size * size)) || fail "$1 got only $right cells right" 1
    awk -v start="$start" -v end="$end" 'BEGIN { print end - start }'
}

ours=$(for _ in 1 2 3; do seconds "$clinic" check tiled.cu -D "SIZE=$size"; done | sort -g | sed -n 2p)
echo "clinic check: $ours s (median of 3)"
theirs=$(seconds oclgrind-kernel --data-races --uninitialized tiled.sim)
[[ ! -s err.txt ]] || fail "Oclgrind complained: $(head -n 5 err.txt)" 1
echo "Oclgrind:     $theirs s"
awk -v ours="$ours" -v theirs="$theirs" 'BEGIN { printf "Oclgrind / clinic check: %.1f\n", theirs / ours }'
