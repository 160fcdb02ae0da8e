#!/usr/bin/env bash
# run_script.sh RUN
# Tries ./run's set-up on a pretended machine, whose tools only say how they were called.
set -euo pipefail
# shellcheck source=tests/install/expect.sh
source "$(dirname "$0")/expect.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checkout="$work/a checkout"
mkdir -p "$checkout/build/bin" "$work/tools"
cp "$1" "$checkout/run"
cd "$work"

# pretend FILE COMMANDS
pretend() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

run() { PATH=$work/tools CXX=c++ "$checkout/run" "$@"; }

for tool in bash cat cut diff dirname env flock grep ld mkdir readlink rm sed tail tee uname; do
    ln -s "$(command -v "$tool")" tools/
done
pretend tools/c++ true
pretend tools/cmake 'echo "[3/3] Linking"; cat'
pretend "$checkout/build/bin/clinic" 'printf "<%s>" "$@"; cat; exit 1'

expect 3 "Debian names here: ninja-build" run
expect 3 "ninja-build doxygen" run docs

pretend tools/sudo 'exec "$@"'
pretend tools/apt-get 'echo "apt-get $*"'
expect 1 $'install -y --no-install-recommends ninja-build\n' run
expect 1 "<tour>" run

# Set-up leaves stdin, stdout and the exit status to clinic.
[[ $(run check "my file.cu" <<<typed 2>/dev/null || echo "status $?") == \
    $'<check><my file.cu>typed\nstatus 1' ]]

pretend tools/ninja true
pretend tools/apt-get 'exit 100'
expect 1 "<list>" run list

pretend tools/cmake "[ \$1 != --build ] || { echo 'x.cpp: error: no'; exit 1; }"
expect 3 "x.cpp: error: no" run
