#!/usr/bin/env bash
# Runs every fix and every speed kernel under compute-sanitizer's four tools, at awkward shapes,
# and fails if one of them reports anything. It needs a GPU. With lessons' numbers, it runs only those.
#
#   tests/sanitize_on_gpu.sh [CLINIC] [NN...]
set -euo pipefail
clinic=$(dirname "$0")/../build/bin/clinic
if [[ ! ${1:-00} =~ ^[0-9][0-9]$ ]]; then
    clinic=$1
    shift
fi
clinic=$(realpath "$clinic")
export clinic

# is_silent TOOL LESSON VARIANT SIZE
is_silent() {
    local said
    if said=$(compute-sanitizer --tool "$1" --target-processes all \
        "$clinic" "$2" --backend gpu --variant "$3" --size "$4" --seed 1 2>&1) &&
        grep -qE 'SUMMARY: 0 (errors|hazards)' <<<"$said"; then
        echo "silent: $*"
    elif [[ $said == *"needs a GPU of compute capability"* ]]; then
        echo "skipped, since this card cannot run it: $*"
    else
        printf 'NOT SILENT: %s\n%s\n' "$*" "$(grep -m 20 -E '^=====|FAIL' <<<"$said")"
        return 1
    fi
}
export -f is_silent

cases() {
    printf '%s\n' "00 kernel 13x7x19" "01 fixed 13x7x19" "02 fixed 13x7x19" "07 fixed 48x16x80" \
        "08 fixed 24x8x40" "10 fixed 67x1x67" "19 kernel 67x1x1031"
    printf '%s fixed 37x53x29\n' 03 04 05 06 09 11
    printf '%s kernel 131x261x67\n' 12 13 14 15 16 17
    # These choose their kernel by the shape.
    for size in 131x261x67 67x36x1031 801x799x35 1025x1028x259 4093x2047x19; do
        printf "%s kernel $size\n" 18 20 21 22
    done
    # Halves move in chunks only where the rows are 16-byte aligned, as in the second.
    for size in 131x261x67 133x136x200; do
        printf "%s $size\n" "23 fixed" "24 fixed" "25 kernel" "26 kernel"
    done
    # TMA needs a padded copy of the first, and in the second the ring goes round more than twice.
    for size in 131x261x67 133x264x600; do
        printf "%s kernel $size\n" 27 28 29 30
    done
    # A split k, and then more jobs than the card has clusters.
    printf '30 kernel %s\n' 33x40x1100 2309x2056x136
}

chosen=$(cases)
if (($# > 0)); then
    chosen=$(for number in "$@"; do
        grep "^$number " <<<"$chosen" || { echo "there is no lesson $number" >&2 && exit 2; }
    done)
fi

# A sanitizer that does not see the lessons' child processes would be silent on everything.
control=$(is_silent memcheck 02 buggy 4x2x8 || true)
if [[ $control != *"Invalid __global__"* ]]; then
    printf 'compute-sanitizer misses the bug of lesson 02:\n%s\n' "$control" >&2
    exit 3
fi
for tool in memcheck racecheck initcheck synccheck; do
    while read -r words; do echo "$tool $words"; done <<<"$chosen"
done | xargs -L 1 -P "$(nproc)" bash -c 'is_silent "$@"' _
