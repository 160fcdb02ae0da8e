#!/usr/bin/env bash
# Takes the tricks out of lesson 22, one at a time, and prints the GFLOP/s that remain. It needs a
# GPU and nvcc.
#
#   tests/performance/tricks.sh > docs/bench/tricks.tsv
set -euo pipefail
lessons=$(dirname "$0")/../../lessons
source=$lessons/22_last_wave/kernel.cu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sizes=(4096x4096x4096 3000x3000x3000 2047x2047x2047 1111x1111x1111)

# without WHAT [SED_COMMAND]
without() {
    sed "${2-}" "$source" >"$work/try.cu"
    if (($# == 2)) && cmp -s "$source" "$work/try.cu"; then
        echo "lesson 22 no longer has the words to take out for: $1" >&2
        exit 1
    fi
    nvcc -arch=native "$work/try.cu" "$lessons/mains/launch.cu" -o "$work/try"
    printf '%s' "$1"
    for size in "${sizes[@]}"; do
        speed=$("$work/try" "$size" | sed -n 's/.* ms, \(.*\) GFLOP.*/\1/p')
        printf '\t%s' "$speed"
    done
    echo
}

nvidia-smi --id=0 --query-gpu=name --format=csv,noheader | tr -d '\n'
printf '\t%s' "${sizes[@]}"
echo
without "Nothing"
without "Splitting the last wave" 's/!ALONE && whole > 0 && pieces >= multiprocessors/whole > 0/'
without "The four middle tilings" 's/<Large, .*, Small>/<Large, Small>/'
without "Going back and forth" 's/x % 2 == 0 ? T::THREAD_M - 1 - j : j/j/'
without "Adding zero" 's/] + 0/]/g'
without "Starting the copies apart" 's/more && i == 3/more \&\& i == 0/'
without "Spreading the columns" 's/WIDTH == 4 ? place/GROUP > 0 ? place/; s/j \* LANES_N/j/g'
without "The third stage" 's/STAGES = 3/STAGES = 2/'
