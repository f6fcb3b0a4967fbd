# shellcheck shell=bash disable=SC2154
# `./run install` and `./run package`. That script reads this one, and lends it its variables and functions.

# A YAML list of the libraries that are more than headers, held to the versions that it was built with.
runtime_packages() {
    local name variant record
    echo "    - libstdcxx >=$(g++ -dumpversion | cut -d. -f1)"
    while IFS='=' read -r name _ variant; do
        record=$(basename "$CONDA_PREFIX/conda-meta/$name"-[0-9]*.json)
        echo "    - $name $(grep -oE '^[0-9]+(\.[0-9]+)?' <<<"${record#"$name"-}").*${variant:+ $variant}"
    done < <(packages | sed -n '/# Runtime/,/# Tests/s/^ *- //p' | grep -vE '^(eigen|nlohmann_json|cli11)\b')
}

install_to() {
    local home
    home=$(realpath -m "$1")/lib/triptych
    build triptych triptych-bench triptych-lab triptych_api
    cmake --install "$build_dir" --prefix "$(realpath -m "$1")" >/dev/null
    create_environment "$home/runtime" "$(environment_of "$(runtime_packages)")"
    echo "Installed $1/bin/triptych" >&2
}

make_conda_package() {
    local recipe=$build_dir/recipe channel=$build_dir/channel
    rm -rf "$channel" # Its index would go on describing the last package.
    mkdir -p "$recipe"
    cp "$root/LICENSE" "$recipe"
    cat "$root/app/package/recipe.yaml" <(runtime_packages) >"$recipe/recipe.yaml"
    TRIPTYCH_BUILD=$build_dir TRIPTYCH_VERSION=$version \
        rattler-build build --recipe "$recipe" --output-dir "$channel" --test skip --no-include-recipe --quiet >&2
    echo "Made $(echo "$channel"/linux-*/*.conda). To install it:" >&2
    echo "micromamba create -n triptych -c '$channel' -c conda-forge triptych" >&2
}

make_packages() {
    local version
    build triptych triptych-bench triptych-lab triptych_api
    version=$("$build_dir/triptych" --version | cut -d' ' -f2)
    cached_environment "$(environment_of '  [rattler-build, patchelf, jq]')"
    export PATH=$environment/bin:$PATH
    make_conda_package
    # CUDA's libraries alone are several times the size that a download should have.
    if [[ $preset != cuda ]]; then
        "$root/app/package/bundle.sh" "$build_dir" "$build_dir/Triptych-$version-linux-$(uname -m).run"
    fi
}
