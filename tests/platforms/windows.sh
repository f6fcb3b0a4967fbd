# shellcheck shell=bash disable=SC2034,SC2154 # A part of tests/platforms/run, whose variables it shares.
# Windows, by way of MinGW. Libraries in C are conda-forge's. Those in C++ would not link, and are built from Debian's
# sources. GDAL, OpenCV and LibTorch are too large for that.

cmake_options+=(-DCMAKE_PREFIX_PATH=/conda/Library -DQT_HOST_PATH="$cache/qt")

unpack_sources() {
    debian source catch2 highway libzip pugixml qt6-base
    local archive folder
    for archive in "$downloads"/*.orig.tar.?z; do
        folder=${archive%_*}
        mkdir -p "$folder"
        tar -xf "$archive" -C "$folder" --strip-components=1
    done
    conda_packages linux-64 "$cache/qt" qt6-main=6.8.2 # Its moc must be of the same version as Debian's Qt.
    conda_packages win-64 "$CROSS_LIBRARIES/conda" icu libpng zlib zstd

    copy_headers "$CROSS_LIBRARIES" include/fmt
    cp "$CONDA_PREFIX"/include/{cpl_,gdal,ogr_}*.h "$CROSS_LIBRARIES/include"
    mkdir -p "$CROSS_LIBRARIES"/share/{fmt,GDAL}
    echo 'add_library(GDAL::GDAL INTERFACE IMPORTED)' >"$CROSS_LIBRARIES/share/GDAL/GDALConfig.cmake"
    cat >"$CROSS_LIBRARIES/share/fmt/fmt-config.cmake" <<'CMAKE'
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_include_directories(fmt::fmt INTERFACE $ENV{CROSS_LIBRARIES}/include)
CMAKE
}

build_library() { # NAME CMAKE_OPTION...
    [[ -e $downloads/$1.build/build.ninja ]] ||
        cmake -S "$downloads/$1" -B "$downloads/$1.build" "${cmake_options[@]}" -DCMAKE_INSTALL_PREFIX="$CROSS_LIBRARIES" \
            -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build "$downloads/$1.build" --target install
}

prepare() {
    local build_once=(once "$CROSS_LIBRARIES" build_library)
    once "$CROSS_LIBRARIES" unpack_sources
    "${build_once[@]}" pugixml
    "${build_once[@]}" catch2 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_CXX_STANDARD=23
    "${build_once[@]}" highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    "${build_once[@]}" libzip -DENABLE_{BZIP2,LZMA,ZSTD,WINDOWS_CRYPTO}=OFF -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF
    "${build_once[@]}" qt6-base -DQT_UNITY_BUILD=ON -DFEATURE_icu=ON -DBUILD_WITH_PCH=OFF -DCMAKE_BUILD_TYPE=None \
        -DFEATURE_{concurrent,dbus,gui,mimetype,network,sql,testlib,widgets,xml,zstd}=OFF
}

run_tests() {
    # The programs themselves lie in a folder that no single old code page can name.
    local folder="$build/é Триптих 三連画"
    mkdir -p "$folder"
    ln -sf "$root"/{resources,tests} \
        "$CROSS_LIBRARIES"/conda/Library/bin/{icu*,libpng16,zlib,zstd,vcruntime140*,msvcp140}.dll "$folder"
    cp "$build/$1.exe" "$folder"
    LC_ALL=C.UTF-8 WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d' \
        wine "$folder/$1.exe" --filenames-as-tags '~[#table_test]~[tables]' "${@:2}"
}
