#!/bin/sh
# Triptych, with all that it needs. Run this file to open the studio, or give it a verb: --help lists them.
# It unpacks itself once, into the user's cache. `--unpack FOLDER` makes a folder that can lie anywhere instead.
# After this script come a tar of zstd, and the folder as a .tar.zst.
set -eu
name='@NAME@' tools_start='@TOOLS_START@' folder_start='@FOLDER_START@'

fail() {
    echo "triptych: $1" >&2
    exit 1
}

# unpack FOLDER. It appears whole or not at all.
unpack() {
    mkdir -p -- "$(dirname -- "$1")"
    draft=$(mktemp -d -- "$1.XXXXXX")
    trap 'rm -rf -- "$draft"' EXIT
    trap 'exit 1' HUP INT TERM
    # tar would take a backslash in a folder's name for an escape, so it is given none.
    tail -c "+$tools_start" <"$0" | head -c "$((folder_start - tools_start))" | (cd -- "$draft" && tar -xof -) ||
        fail "$0 could not be unpacked. The disk may be full, or the download incomplete."
    { tail -c "+$folder_start" <"$0" | "$draft/bin/zstd" -dq && : >"$draft/intact"; } | (cd -- "$draft" && tar -xof -) ||
        rm -f -- "$draft/intact"
    [ -e "$draft/intact" ] || fail "$0 could not be unpacked. The disk may be full, or the download damaged."
    # Another start may have got there first.
    mv -T -- "$draft/Triptych" "$1" 2>/dev/null || [ -x "$1/bin/triptych" ] || fail "$1 is in the way."
    rm -rf -- "$draft"
}

if [ "${1:-}" = --unpack ]; then
    [ $# -eq 2 ] || fail "usage: $0 --unpack FOLDER"
    [ ! -e "$2" ] || fail "$2 exists already. Name a new folder."
    folder=$(realpath -m -- "$2")
    unpack "$folder"
    echo "Unpacked. The program is $folder/bin/triptych" >&2
    exit
fi
folder=${XDG_CACHE_HOME:-$HOME/.cache}/triptych/$name
if [ ! -e "$folder" ]; then
    echo "Unpacking Triptych into $folder. This happens once." >&2
    unpack "$folder"
fi
exec "$folder/bin/triptych" "$@"
