# shellcheck shell=bash disable=SC2034,SC2154 # A part of tests/platforms/run, whose variables it shares.
# 64-bit ARM Linux, against Debian's libraries for it.

packages=(libc6-dev qt6-base-dev lib{catch2,gdal,hwy,icu,png,pugixml,uchardet,zip,zstd}-dev)
cmake_options+=(-DCMAKE_PREFIX_PATH=/opt)

unpack_packages() {
    debian install "${packages[@]}"
    find "$downloads" -name '*.deb' -print0 | xargs -0 -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I{} dpkg-deb -x {} "$CROSS_LIBRARIES"
    ln -sfn usr/lib "$CROSS_LIBRARIES/lib"
    rm -r "$downloads"
    conda_packages linux-aarch64 "$CROSS_LIBRARIES/opt" fmt libstdcxx
    copy_headers "$CROSS_LIBRARIES/opt"
}

prepare() { once "$CROSS_LIBRARIES" unpack_packages; }

run_tests() {
    # Debian's GDAL is an older one, which lets an open quotation mark pass.
    set -- "$@" '~A stray quotation mark*'
    local libraries=$CROSS_LIBRARIES/usr/lib/aarch64-linux-gnu
    qemu-aarch64 -cpu cortex-a72 -L "$CROSS_LIBRARIES" \
        -E LD_LIBRARY_PATH="$CROSS_LIBRARIES/opt/lib:$libraries:$libraries/blas:$libraries/lapack" "$build/$1" "${@:2}"
}
