#!/usr/bin/env bash
# Usage: library_check.sh PREFIX. Builds the examples against the copy that is installed there, runs them with no
# display, and compares what they print with what its command line prints.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
prefix=$1
meadow=$prefix/lib/triptych/resources/examples/levels/meadow.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for project in "$here/example" "$prefix/share/triptych/examples"; do
    cmake -S "$project" -B "${project##*/}" -DCMAKE_PREFIX_PATH="$prefix" --log-level=ERROR \
        -DCMAKE_CXX_FLAGS='-Wall -Wextra -Wpedantic -Werror' -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON
    cmake --build "${project##*/}"
done

triptych() { env -i HOME="$scratch" "$prefix/bin/triptych" "$@"; }
example() { env -i HOME="$scratch" "examples/$1" "${@:2}" | tee said; }

# agrees COUNT: the example printed so many lines, and each is part of what comes in.
agrees() {
    local told line
    told=$(tr -s ' ')
    [[ $(grep -c . said) -eq $1 ]] || {
        echo "The example did not print $1 lines."
        exit 1
    }
    while IFS= read -r line; do
        [[ $told == *"$line"* ]] || {
            printf 'The command line does not say "%s", but:\n%s\n' "$line" "$told"
            exit 1
        }
    done <said
}

env -i example/example "$meadow" | tee said
grep -q '^difficulty [1-9]' said
grep -q '^ticks [1-9]' said
grep -q '{[WUBRG]' said

for game in classic nimble platformer; do
    example rate_grid "$game"
    for verb in solve rate 'simulate --skill novice'; do
        # shellcheck disable=SC2086 # A verb may have options.
        triptych level $verb grid.tmx --game "$game"
    done | agrees 3
done

example generate_levels "$meadow"
triptych level generate --like "$meadow" --columns 60 --goal difficulty=5 --seed 7 -o generated
diff said generated/meadow-new-1.txt

example judge_cards
echo '{"name": "Bargain Drake", "manaCost": "{U}", "type": "Creature - Drake", "text": "Flying", "power": "5",' \
    '"toughness": "5", "rarity": "common"}' >drake.jsonl
{
    triptych card complete --type Instant --role removal
    triptych card check drake.jsonl
} | agrees 4

example blend_games
triptych game expand seahorse platformer --seed 1 -o expanded.game | agrees 4
diff <(triptych game check blend.game --rules | cut -d: -f2-) <(triptych game check expanded.game --rules | cut -d: -f2-)

example step_game seahorse
triptych game check seahorse --level sampled.tmx
triptych level solve sampled.tmx | agrees 1
