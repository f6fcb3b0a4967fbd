#!/usr/bin/env bash
# Usage: cycles_test.sh CHECK
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p a/inner b c
echo '#include "a/inner/x.h"' >a/x.cpp
echo '#include "b/x.h"' >a/inner/x.h
printf '#include "b/y.h"\n#include "c/x.h"\n// #include "a/x.h"\n' >b/x.h
echo '#include "c/x.h"' >a/y.cpp
"$1" a b c

echo '#include "a/x.h"' >b/back.cpp
if "$1" a b c 2>said; then
    echo "A circle passed."
    exit 1
fi
for words in 'a -> a/inner' 'a/inner -> b' 'b -> a' 'b/back.cpp includes a/x.h'; do
    grep -q "$words" said
done
