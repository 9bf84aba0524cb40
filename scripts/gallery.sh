#!/usr/bin/env bash
# Runs the gallery, or with no display draws it to a PNG. Arguments go to the gallery.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

if [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    need "${TO_DRAW[@]}" "${FONTS[@]}"
    # Mesa looks for a Wayland display there, and complains if it has nowhere to look.
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$(target_dir)}
    if [[ " $* " != *" --screenshot"* && " $* " != *" --help "* ]]; then
        echo "There is no display, so the gallery will be drawn to a file." >&2
        set -- --screenshot "$PWD/gallery.png" "$@"
    fi
else
    need "${TO_DRAW[@]}" "${FONTS[@]}" "${FOR_X11[@]}"
fi
cargo run --release --example gallery -- "$@"
