# `./run package` packs the program that it has built, so it ends this file with the libraries that it was built with.
package:
  name: triptych
  version: ${{ env.get("TRIPTYCH_VERSION") }}

about:
  summary: A design studio for levels, cards and games, whose models answer as you work
  license: MIT
  license_file: LICENSE

build:
  dynamic_linking:
    missing_dso_allowlist: ["*"] # Nothing is compiled here, so the libraries are not installed to be checked against.
  script:
    - '"${{ env.get("CONDA_PREFIX") }}/bin/cmake" --install "${{ env.get("TRIPTYCH_BUILD") }}" --prefix "$PREFIX"'
    # Where an installed copy has a runtime of its own, a package has the environment that it is installed in.
    - mkdir -p "$PREFIX/lib/triptych/runtime/lib"
    - ln -s ../../../libstdc++.so.6 "$PREFIX/lib/triptych/runtime/lib/"

requirements:
  run:
