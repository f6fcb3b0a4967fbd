#!/bin/sh
# Starts Triptych from a folder that may lie anywhere. Its libraries would look for their data where they were built.
home=$(dirname "$(readlink -f "$0")")/../lib/triptych
export FONTCONFIG_PATH="$home/runtime/etc/fonts" FONTCONFIG_FILE="$home/runtime/etc/fonts/fonts.conf"
export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-$home/runtime/share/xkeyboard-config-2}"
export XLOCALEDIR="${XLOCALEDIR:-$home/runtime/share/X11/locale}"
export XCURSOR_PATH="${XCURSOR_PATH:-$HOME/.local/share/icons:$HOME/.icons:/usr/share/icons:/usr/share/pixmaps}"
# MKL's kernels for later processors are left out, and without this it would take its slowest ones there.
export MKL_ENABLE_INSTRUCTIONS=AVX2 MKL_THREADING_LAYER=GNU
# These would load another Qt's plug-ins, or another build of a bundled library.
unset LD_LIBRARY_PATH QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
exec "$home/triptych" "$@"
