#!/usr/bin/env bash
# Runs every test. They need no GPU or display of their own. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

# Besides drawing and fonts: OpenGL, a virtual display with tools to drive it, AT-SPI, an input method,
# a window manager, a Wayland compositor and a desktop portal.
need "${TO_DRAW[@]}" "${FOR_X11[@]}" "${FONTS[@]}" \
    libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 xvfb xkb-data xdotool xclip dbus at-spi2-core \
    x11-xkb-utils x11-utils fcitx5 fcitx5-modules fcitx5-hangul fcitx5-chinese-addons \
    openbox wmctrl weston wl-clipboard xdg-desktop-portal xdg-desktop-portal-gtk
give_mesa_a_runtime_folder
cargo test --workspace --all-features "$@"
