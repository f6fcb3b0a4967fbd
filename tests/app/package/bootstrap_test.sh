#!/usr/bin/env bash
# Usage: bootstrap_test.sh RUN_SCRIPT FILE_SERVER. Plays a user who has no conda, against a release page on loopback.
set -euo pipefail

scratch=$(mktemp -d)
cd "$scratch"
mkdir release tools
binary=release/micromamba-linux-$(uname -m | sed 's/^x86_64$/64/')
# shellcheck disable=SC2016 # The stand-in makes the folder that follows --prefix.
printf '#!/bin/sh\nmkdir -p "$6"\n' >"$binary"
for tool in bash chmod curl cut dirname echo env flock head mkdir mv nproc rm sed sh sha256sum touch uname; do
    ln -s "$(type -P "$tool")" tools/
done

coproc server { exec "$2"; }
server_id=$!
trap 'kill "$server_id"; rm -rf "$scratch"' EXIT
read -r port <&"${server[0]}"
run=(env -i PATH="$scratch/tools" HOME="$scratch" TRIPTYCH_MICROMAMBA_URL="http://127.0.0.1:$port/release" "$1" exec echo ready)
fetched=$scratch/.cache/triptych/bin/micromamba

# expect TEXT ANSWER runs it at a terminal.
expect() {
    script -qc "$(printf '%q ' "${run[@]}")" /dev/null <<<"$2" >said || true
    grep -F "$1" said
}

"${run[@]}" </dev/null 2>said && exit 1
grep -F 'install micromamba, mamba or conda' said
expect 'install micromamba, mamba or conda' n

echo 0000 >"$binary.sha256"
expect 'checksum' y
[[ ! -e $fetched ]]

sha256sum "$binary" >"$binary.sha256"
expect 'ready' y
[[ -x $fetched ]]
