# shellcheck shell=bash disable=SC2034,SC2154 # A part of tests/platforms/run, whose variables it shares.
# 64-bit ARM Linux, against Debian's libraries for it.

cmake_options+=(-DCMAKE_PREFIX_PATH=/opt)

unpack() { # PACKAGE...
    debian install "$@"
    find "$downloads" -name '*.deb' -print0 | xargs -0 -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I{} dpkg-deb -x {} "$CROSS_LIBRARIES"
    rm -r "$downloads"
}

unpack_packages() {
    unpack libc6-dev qt6-base-dev lib{catch2,gdal,hwy,icu,png,pugixml,uchardet,zip,zstd}-dev
    ln -sfn usr/lib "$CROSS_LIBRARIES/lib"
    conda_packages linux-aarch64 "$CROSS_LIBRARIES/opt" fmt libstdcxx
    copy_headers "$CROSS_LIBRARIES/opt"
}

unpack_opencv_and_libtorch() {
    unpack libtorch-dev libopencv-{core,imgcodecs,imgproc,ml,videoio}-dev
    cd "$CROSS_LIBRARIES" || exit
    # Debian's LibTorch is an older one, with its version elsewhere. OpenCV's own package file comes only with all of it.
    install -D usr/include/torch/csrc/api/include/torch/version.h -t usr/include/torch/headeronly
    install -D /dev/stdin opt/share/OpenCV/OpenCVConfig.cmake <<'CMAKE'
include_directories(SYSTEM ${CMAKE_SYSROOT}/usr/include/opencv4 ${CMAKE_SYSROOT}/usr/include/aarch64-linux-gnu/opencv4)
CMAKE
}

prepare() {
    once "$CROSS_LIBRARIES" unpack_packages
    [[ $extent == quick ]] || once "$CROSS_LIBRARIES" unpack_opencv_and_libtorch
}

run_tests() {
    # Debian's GDAL is an older one, which lets an open quotation mark pass.
    set -- "$@" '~A stray quotation mark*'
    local libraries=$CROSS_LIBRARIES/usr/lib/aarch64-linux-gnu
    qemu-aarch64 -cpu cortex-a72 -L "$CROSS_LIBRARIES" \
        -E LD_LIBRARY_PATH="$CROSS_LIBRARIES/opt/lib:$libraries:$libraries/blas:$libraries/lapack" "$build/$1" "${@:2}"
}
