#!/usr/bin/env bash
# Usage: bundle.sh BUILD_DIR FILE. Makes one file that runs with no conda. Called by `./run package`, which provides
# the tools.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
build_dir=$1
output=$2
environment=$(readlink "$build_dir/runtime")
scratch=$(mktemp -d "$build_dir/bundle.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
folder=$scratch/Triptych
home=$folder/lib/triptych

copy_programs() {
    cmake --install "$build_dir" --prefix "$folder" --strip >/dev/null
    # shellcheck disable=SC2016 # The loader expands it.
    patchelf --force-rpath --set-rpath '$ORIGIN/runtime/lib' "$home"/{triptych{,-bench,-lab},libtriptych.so}
    install -m 755 "$here/launcher.sh" "$folder/bin/triptych"
}

copy_runtime() {
    cmake -D FROM="$environment" -D PROGRAMS="$build_dir" -D LIST="$scratch/files" -P "$here/runtime.cmake"
    mkdir "$home/runtime"
    (cd "$environment" && xargs -d '\n' cp --parents --no-dereference -t "$home/runtime") <"$scratch/files"
    # MKL's licence allows no change to it.
    find "$home/runtime/lib" -type f ! -name 'libmkl*' -exec strip --strip-unneeded {} +
    printf '[Paths]\nPrefix = runtime\nPlugins = lib/qt6/plugins\n' >"$home/qt.conf"
    local fonts
    fonts=$(grep -vF "<cachedir>$environment/" "$environment/etc/fonts/fonts.conf")
    echo "${fonts//"<dir>$environment/"/'<dir prefix="relative">../../'}" >"$home/runtime/etc/fonts/fonts.conf"
}

package_records() {
    sed 's/.*/"&"/' "$scratch/files" | grep -rlF -f - "$environment/conda-meta" --include='*.json'
    echo "$environment"/conda-meta/freetype-[0-9]*.json # It has the licence of libfreetype6.
}

# For each package that gave a file: a line with its licence's name, and the texts and the recipe that it came with.
copy_licences() {
    local record name version licence unpacked
    mkdir "$folder/licences"
    cp "$home/LICENSE" "$folder/licences/triptych.txt"
    cp -r "$environment/share/licenses/gcc-libs" "$folder/licences" # GCC's packages keep theirs here.
    while IFS= read -r record; do
        IFS=$'\t' read -r name version licence unpacked < <(jq -r \
            '[.name, .version + " " + .build, .license, .link.source] | join("\t")' "$record")
        if [[ ! -d $unpacked/info ]]; then
            echo "The licence of $name was in $unpacked, which is gone. Delete $environment and run this again." >&2
            exit 1
        fi
        echo "$name $version: $licence" >>"$folder/licences/packages.txt"
        mkdir "$folder/licences/$name"
        find "$unpacked/info" -maxdepth 1 \( -name licenses -o -name recipe \) -exec cp -rt "$folder/licences/$name" {} +
    done < <(package_records | sort)
}

pack() {
    local tar=(tar --create --sort=name --owner=0 --group=0 --numeric-owner) script_bytes=4096 name
    "${tar[@]}" --dereference -C "$environment" bin/zstd lib/libz.so.1 lib/libzstd.so.1 >"$scratch/tools"
    # 128 MiB is the longest window that zstd unpacks by default.
    "${tar[@]}" -C "$scratch" Triptych | zstd -q -9 --long=27 -T"$CMAKE_BUILD_PARALLEL_LEVEL" >"$scratch/folder"
    name=download-$(sha256sum <"$scratch/folder" | cut -c1-12)
    sed -e "s/@NAME@/$name/" -e "s/@TOOLS_START@/$((script_bytes + 1))/" \
        -e "s/@FOLDER_START@/$((script_bytes + 1 + $(wc -c <"$scratch/tools")))/" "$here/unpacker.sh" >"$scratch/file"
    printf "%$((script_bytes - 1 - $(wc -c <"$scratch/file")))s\n" '' >>"$scratch/file"
    cat "$scratch/tools" "$scratch/folder" >>"$scratch/file"
    chmod +x "$scratch/file"
    mv "$scratch/file" "$output"
}

copy_programs
copy_runtime
copy_licences
pack
echo "Made $output: $(($(wc -c <"$output") / 1000000)) MB, and $(($(du -sb "$folder" | cut -f1) / 1000000)) MB unpacked." >&2
