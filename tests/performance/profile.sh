#!/usr/bin/env bash
# Prints the tables of the run of Nsight Compute that docs/profiler.md walks through. It needs
# a GPU, nvcc and ncu.
#
#   tests/performance/profile.sh > docs/bench/profile.txt
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$(realpath "$(dirname "$0")/../../lessons")" "$work"
cd "$work"

show() {
    printf '$ %s\n' "$*"
    "$@" | sed -n '/Section:/,/^$/p'
}

global=l1tex__t_requests_pipe_lsu_mem_global_op_st.sum,l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
shared=smsp__inst_executed_op_shared_ld.sum,l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum
for lesson in 15_vector_loads 16_warp_tiles; do
    program=try${lesson%%_*}
    show nvcc -arch=native "lessons/$lesson/kernel.cu" lessons/mains/launch.cu -o "$program"
    show ncu -c 1 --clock-control none "./$program" 4096x4096x4096
    show ncu -c 1 --clock-control none --metrics "$global,$shared" "./$program" 4096x4096x4096
done
