#!/usr/bin/env bash
# Usage: release_check.sh [GIT_URL]. Clones, installs and packages as a newcomer would, deletes the clone, and has each
# of the three copies do every pane's job and serve the library's examples. It downloads two runtimes, so it is not
# among the ordinary tests. It needs CMake, a C++17 compiler, and what download_check.sh needs.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
url=${1:-file://$(git -C "$here" rev-parse --show-toplevel)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "$url" clone
clone/run install "installed café"
clone/run package
"$(type -P micromamba mamba conda | head -n 1)" create --yes --quiet --prefix "$scratch/packaged" \
    --override-channels -c "$scratch/clone/build/release/channel" -c conda-forge triptych
mv clone/build/release/Triptych-*.run download.run
rm -rf clone

"$here/download_check.sh" download.run
./download.run --unpack "unpacked café"

for prefix in "$scratch"/{"installed café",packaged,"unpacked café"}; do
    triptych=(env -i LANG=C.UTF-8 HOME="$scratch" "$prefix/bin/triptych")
    resources=$prefix/lib/triptych/resources
    "${triptych[@]}" level rate "$resources/examples/levels/meadow.txt" --json | grep -o '"beatable":"yes"'
    "${triptych[@]}" card complete --type Instant --json | grep -o '"manaCost":"{'
    "${triptych[@]}" card render "$here/cards.xlsx" -o card.pdf
    "${triptych[@]}" game export seahorse -o seahorse.svg
    "${triptych[@]}" bench --quick --only detection,start # Reads a video, and opens the window.
    "$here/library_check.sh" "$prefix"
done
echo "All three copies work without the checkout."
