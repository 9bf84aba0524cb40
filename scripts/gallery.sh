#!/usr/bin/env bash
# Runs the gallery, or with no display draws it to a PNG. Arguments go to the gallery.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

if [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    need "${TO_DRAW[@]}" "${FONTS[@]}"
    give_mesa_a_runtime_folder
    if [[ " $* " != *" --screenshot"* && " $* " != *" --help "* ]]; then
        echo "There is no display, so the gallery will be drawn to a file." >&2
        set -- --screenshot "$PWD/gallery.png" "$@"
    fi
else
    need "${TO_DRAW[@]}" "${FONTS[@]}" "${FOR_X11[@]}"
fi
cargo run --release --example gallery -- "$@"
