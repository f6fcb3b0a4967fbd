#!/usr/bin/env bash
# Usage: install_test.sh BUILD_DIR. The build's own environment stands in for the runtime that `./run install` makes.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/my studio"
cmake --install "$1" --prefix "$prefix" >/dev/null
ln -s "$(readlink "$1/runtime")" "$prefix/lib/triptych/runtime"
level=$prefix/lib/triptych/resources/examples/levels/meadow.txt
cd "$scratch"

# An empty or relative entry in the search path would load libraries from whatever folder the user is in.
for binary in triptych triptych-bench triptych-lab libtriptych.so; do
    search_path=$(readelf -d "$prefix/lib/triptych/$binary" | sed -n 's/.*R.*PATH.*\[\(.*\)\]/\1/p')
    [[ $search_path =~ ^\$ORIGIN/runtime/lib(:/[^:]+)*$ ]] || {
        echo "$binary searches $search_path"
        exit 1
    }
done

env -i "$prefix/bin/triptych" level rate "$level" --json | grep '"beatable":"yes"'
env -i "$prefix/bin/triptych" level convert "$level" page.html --json | grep '"levels":\["meadow"\]'
env -i "$prefix/bin/triptych" card complete --type Instant --json | grep '"manaCost":"{'
env -i "$prefix/bin/triptych" card train --help | grep -e --epochs
env -i "$prefix/bin/triptych" bench --help | grep -e --quick

"$here/library_check.sh" "$prefix"
