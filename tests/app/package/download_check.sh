#!/usr/bin/env bash
# Usage: download_check.sh FILE [PICTURES]. Tries the file of `./run package` on a machine that has the C library, a few
# of the usual commands and nothing else: no fonts, toolchain or network. Pictures of each pane are kept in the folder
# PICTURES. It needs bubblewrap, Xvfb, xdotool and ImageMagick.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
download=$(realpath "$1")
scratch=$(mktemp -d)
pictures=$(realpath "${2:-$scratch}")
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
home="/home/Zoë 設計"
mkdir "$scratch/home"
cd "$scratch/home"

bare=(bwrap --unshare-all --die-with-parent --proc /proc --dev /dev --tmpfs /tmp --ro-bind /sys /sys
    --bind "$PWD" "$home" --ro-bind "$download" "$home/my downloads/Triptych.run" --chdir "$home"
    --clearenv --setenv HOME "$home" --setenv PATH /bin --setenv LANG C.UTF-8)
for tool in sh dirname head mkdir mktemp mv readlink realpath rm tail tar; do
    bare+=(--ro-bind "$(type -P "$tool")" "/bin/$tool")
    for library in $(ldd "$(type -P "$tool")" | grep -o '/[^ ]*'); do bare+=(--ro-bind "$library" "$library"); done
done
system=$(dirname "$(ldd /bin/sh | grep -o '/[^ ]*/libc\.so[^ ]*')")
for library in "$system"/lib{dl,m,mvec,pthread,resolv,rt,util}.so.? /usr/lib/locale; do
    bare+=(--ro-bind "$library" "$library")
done
triptych() { "${bare[@]}" "my downloads/Triptych.run" "$@"; }

check_unpacking() {
    (($(wc -c <"$download") <= 400000000))
    head -c 5000000 "$download" >cut.run
    "${bare[@]}" sh cut.run --version 2>said && exit 1
    grep 'download damaged' said
    [[ -z $(ls .cache/triptych) ]]

    triptych --version 2>&1 | grep 'This happens once'
    [[ $(triptych --version 2>&1) == Triptych\ [0-9]* ]]
    triptych --unpack first
    triptych --unpack first 2>said && exit 1
    grep 'exists already' said
    mv first "moved é"
    ln -s "moved é/bin/triptych" link
    "${bare[@]}" ./link level solve "$resources/examples/levels/waterworks.tmx" | grep ': yes'
    for package in ffmpeg font-inter libgdal-core libtorch mkl qt6-main; do
        grep "^$package " "moved é/licences/packages.txt"
        [[ -n $(ls "moved é/licences/$package/licenses") ]]
    done
}

check_levels() {
    triptych level rate "$resources/examples/levels/meadow.txt" --json | grep -o '"beatable":"yes"'
    triptych level generate --like "$resources/examples/levels/meadow.txt" --columns 40 -o generated
    triptych level render "$resources/examples/levels/waterworks.tmx" -o level.png
    triptych level convert generated/meadow-new-1.txt level.html
}

check_cards() {
    triptych card complete --type Instant --json | grep -o '"manaCost":"{'
    cp "$here/cards.xlsx" set.xlsx
    triptych card list set.xlsx | grep 'Étang Heron'
    printf 'Name,Type,Text\nD\xe9j\xe0 vu,Instant,Piochez une carte. Le ma\xeetre pr\xe9f\xe8re l\x27\xe9t\xe9.\n' >latin.csv
    triptych card list latin.csv | grep 'Déjà vu'
    triptych card render set.xlsx -o set.pdf
    grep -aq 'NotoSerif' set.pdf

    {
        echo Name,Guild,Cost,Text
        for row in {1..30}; do printf 'Stall %s,Bakers,2,Earn %s coins.\nDen %s,Thieves,3,Steal %s coins.\n' "$row"{,,,}; done
    } >market.csv
    triptych card train market.csv -o market.safetensors --width 32
    triptych card complete --game market.json --field Guild=Thieves | grep Thieves
}

check_games() {
    triptych game learn "$resources/games/sample/platformer.mkv" --sprites "$resources/games/sample/platformer.sprites" \
        -o learned.game --json | grep -o '"rules":[1-9][0-9]*'
    triptych game expand learned.game seahorse -o blend.game --json | grep -o '"playable":true'
    triptych game report blend.game -o report.pdf
    triptych bench --quick --only start
}

check_window() {
    local number pane window
    exec {told}< <(exec Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp)
    started+=($!)
    read -r number <&"$told"
    export DISPLAY=:$number
    "${bare[@]}" --ro-bind "/tmp/.X11-unix/X$number"{,} --setenv DISPLAY "$DISPLAY" ./link 2>complaints &
    started+=($!)
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Triptych | head -n 1)
    xdotool windowfocus --sync "$window"
    for pane in 1 2 3; do
        xdotool key "ctrl+$pane" sleep 5
        import -window root "$pictures/pane-$pane.png"
        (($(identify -format %k "$pictures/pane-$pane.png") > 500)) # Colours: it is not blank.
    done
    [[ $(identify -format '%#\n' "$pictures"/pane-[123].png | sort -u | wc -l) -eq 3 ]]
    kill -0 "${started[@]}"
    diff /dev/null complaints
}

resources="moved é/lib/triptych/resources"
trap 'echo "Failed at line $LINENO." >&2' ERR
set -E
check_unpacking
check_levels
check_cards
check_games
check_window
echo "The download works by itself."
