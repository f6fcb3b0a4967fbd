#!/usr/bin/env bash
# Usage: release_check.sh [GIT_URL]. Clones, installs and packages as a newcomer would, deletes the clone, and has each
# copy do all three jobs. It downloads two runtimes, so it is not among the ordinary tests.
set -euo pipefail

url=${1:-file://$(git -C "$(dirname "$0")" rev-parse --show-toplevel)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "$url" clone
clone/run install "installed café"
clone/run package
"$(type -P micromamba mamba conda | head -n 1)" create --yes --quiet --prefix "$scratch/packaged" \
    --override-channels -c "$scratch/clone/build/release/channel" -c conda-forge triptych
cp -r clone/tests/app/package/example .
rm -rf clone

for prefix in "$scratch/installed café" "$scratch/packaged"; do
    triptych=(env -i LANG=C.UTF-8 HOME="$scratch" "$prefix/bin/triptych")
    resources=$prefix/lib/triptych/resources
    "${triptych[@]}" level rate "$resources/examples/levels/meadow.txt" --json | grep '"beatable":"yes"'
    "${triptych[@]}" card complete --type Instant --json | tee card.jsonl | grep '"manaCost":"{'
    "${triptych[@]}" card render card.jsonl -o card.pdf
    "${triptych[@]}" game expand "$resources"/games/{seahorse,platformer}.game -o blend.game --json | grep '"playable":true'
    "${triptych[@]}" game export blend.game -o blend.svg
    "${triptych[@]}" bench --quick --only detection,start # Reads a video, and opens the window.

    cmake -S example -B "$prefix/example" -DCMAKE_PREFIX_PATH="$prefix" --log-level=ERROR
    cmake --build "$prefix/example"
    env -i "$prefix/example/example" "$resources/examples/levels/meadow.txt" | grep '^difficulty [1-9]'
done
echo "Both copies work without the checkout."
