#!/usr/bin/env bash
# moved_package.sh CPACK SOURCE_DIR BUILD_DIR
# Unpacks the package under an awkward name, and uses it from another folder as a learner would.
set -euo pipefail
# shellcheck source=tests/install/expect.sh
source "$(dirname "$0")/expect.sh"
source_dir=$2
build_dir=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" --config "$build_dir/CPackConfig.cmake" -B "$work/package"
tar -xzf "$work"/package/*.tar.gz -C "$work"
prefix="$work/moved, it's 这里"
mv "$work"/matmul-clinic-* "$prefix"
mkdir "$work/my folder"
cd "$work/my folder"
cp "$source_dir/tests/corpus/no_edge_guard/main.cu" right.cu
sed '/>= side/d' right.cu >wrong.cu
sed -n '/^__global__/,/^}/p' "$source_dir/lessons/00_first_kernel/kernel.cu" >lone.cu
cp "$source_dir/tests/corpus/cublas_beside_kernel/main.cu" cublas.cu

# Only the workers' debug information may name where they were built.
expect 1 "" grep -rlF -e "$source_dir/" -e "$build_dir/" "$prefix" --exclude-dir=workers

# It brings the libraries that another machine may lack.
for program in bin/clinic bin/02_bounds_guard; do
    expect 0 "libicudata" ldd "$prefix/$program"
    expect 1 "" grep -E "libicu.* => /(usr/)?lib/" <(ldd "$prefix/$program")
done
expect 0 "$prefix/lib/clinic/libelf" ldd "$prefix/lib/clinic/libclinic_sim.so"

use_package() {
    set -eu
    expect 0 "clinic " clinic --version
    expect 0 "19_matvec_bandwidth" clinic list
    expect 0 "sum += a[" 02_bounds_guard --backend cpu
    expect 0 "" clinic 13 --backend cpu --size 5x7x3
    expect 0 "" clinic check right.cu
    expect 1 "[out-of-bounds]" clinic check wrong.cu
    expect 0 "right" clinic check lone.cu
    expect 0 "right" clinic check cublas.cu
    expect 1 "[out-of-bounds]" clinic practice 02
    cp "${PATH%%:*}/../share/clinic/lessons/02_bounds_guard/fixed.cu" practice/02_bounds_guard.cu
    expect 0 "" clinic practice 02

    printf 'x;y\r\n1,5;2\r\n' >a.csv
    printf '2\n3\n' >b.csv
    expect 0 "" 03_index_math --backend cpu --a a.csv --b b.csv --output c.txt
    [[ $(<c.txt) == 9 ]]
}

# Empty folders cover the checkout and the build, for this process and its children alone.
use_package_alone() {
    mount -t tmpfs none "$2" && mount -t tmpfs none "$1" && use_package
}

export -f expect use_package use_package_alone
export PATH="$prefix/bin:$PATH"
if unshare --map-root-user --mount mount -t tmpfs none "$work/package" 2>/dev/null; then
    unshare --map-root-user --mount bash -c 'use_package_alone "$@"' - "$source_dir" "$build_dir"
else
    echo "This system gives us no private mounts, so the checkout stays in view."
    use_package
fi
