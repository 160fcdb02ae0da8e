#!/usr/bin/env bash
# Records what a real GPU does with the programs that the simulator is held to:
#   corpus/NAME/h100.txt           what each correct program prints
#   conformance/NAME.txt           what each scenario prints
#   conformance/counts/h100.tsv    Nsight Compute's requests, sectors and wavefronts
#   conformance/counts/matrix_patterns.tsv    its wavefronts for ldmatrix and its kin
# It needs nvcc and ncu. Afterwards, `git diff` shows what this card does differently.
# shellcheck disable=SC2317  # xargs calls the functions, in shells of their own.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
arch=${CUDA_ARCH:-sm_90a}
arch=${arch#sm_}
export work arch

build() {
    # Some programs use calls that CUDA 13 has removed; these are their replacements.
    nvcc -gencode="arch=compute_$arch,code=sm_$arch" -std=c++17 --extended-lambda -w \
        -DcudaThreadSynchronize=cudaDeviceSynchronize -DcudaThreadExit=cudaDeviceReset "$@" \
        -lcublas -lcurand
}

record_program() {
    local options='' input=/dev/null flags arguments program="$work/${1##*/}"
    cd "$1"
    [[ -f options.txt ]] && options=$(<options.txt)
    [[ -f stdin.txt ]] && input=stdin.txt
    read -ra flags <<<"${options%%-- *}"
    read -ra arguments <<<"$(sed -n 's/.*-- //p' <<<"$options")"
    build "${flags[@]}" ./*.cu -o "$program" && "$program" "${arguments[@]}" <"$input" >h100.txt
}

record_scenarios() {
    local scenario program="$work/${1##*/}.out"
    build "$1" -o "$program" || return
    for scenario in $("$program"); do
        echo "## $scenario"
        if [[ $scenario == no_device ]]; then
            CUDA_VISIBLE_DEVICES='' "$program" "$scenario"
        else
            "$program" "$scenario"
        fi || echo "ended with status $?"
    done >"${1%.cu}.txt"
}

record_counts() {
    local program="$work/access_patterns" metric columns=()
    local metrics=(
        l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_ld.sum
        l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_st.sum
        {smsp__inst_executed_op_shared,l1tex__data_pipe_lsu_wavefronts_mem_shared_op}_ld.sum
        {smsp__inst_executed_op_shared,l1tex__data_pipe_lsu_wavefronts_mem_shared_op}_st.sum
    )
    build conformance/counts/access_patterns.cu -o "$program"
    ncu --clock-control none --metrics "$(IFS=,; echo "${metrics[*]}")" --print-units base \
        --log-file "$work/profile" "$program" >"$work/labels"
    for metric in "${metrics[@]}"; do
        awk -v name="$metric" '$1 == name { print $NF }' "$work/profile" >"$work/$metric"
        columns+=("$work/$metric")
    done
    (IFS=$'\t'; echo "pattern$IFS${metrics[*]}") >conformance/counts/h100.tsv
    paste "$work/labels" "${columns[@]}" >>conformance/counts/h100.tsv
}

record_matrix_counts() {
    local lesson program programs=("$work/matrix_patterns")
    local metric=memory_l1_wavefronts_shared
    build conformance/counts/matrix_patterns.cu -o "${programs[0]}"
    "${programs[0]}" >"$work/labels"
    for lesson in 25_mma_tiles 26_swizzle; do
        cat "../lessons/$lesson/kernel.cu" conformance/counts/one_block.cuh >"$work/$lesson.cu"
        build "$work/$lesson.cu" -o "$work/$lesson"
        programs+=("$work/$lesson")
        echo "$lesson" >>"$work/labels"
    done
    printf 'pattern\t%s\t%s\n' "$metric" "${metric}_ideal" >conformance/counts/matrix_patterns.tsv
    for program in "${programs[@]}"; do
        ncu --clock-control none --metrics "$metric,${metric}_ideal" --print-units base "$program"
    done | awk -v name="$metric" 'index($1, name) == 1 { gsub(",", "", $NF); print $NF }' |
        paste "$work/labels" - - >>conformance/counts/matrix_patterns.tsv
}

# in_parallel FUNCTION ARGUMENT...: calls the function once for each argument.
in_parallel() {
    printf '%s\0' "${@:2}" | xargs -0 -n 1 -P "$(nproc)" bash -c "$1 \"\$0\""
}

export -f build record_program record_scenarios
status=0
programs=(corpus/*/)
in_parallel record_program "${programs[@]%/}" || status=1
in_parallel record_scenarios conformance/*.cu || status=1
record_counts
record_matrix_counts
exit "$status"
