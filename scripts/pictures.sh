#!/usr/bin/env bash
# Draws the pictures of the README and the docs into docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p docs/images

picture() {
    scripts/gallery.sh --screenshot "docs/images/$1.png" "${@:2}"
}

picture home --page home --theme dark --size 1280x1180
picture studio --page studio --theme dark
picture linear --page linear --theme light

# The chat has no flags, so it is photographed on a display of its own once its reply has arrived.
source scripts/packages.sh
need xvfb xauth imagemagick "${FOR_X11[@]}"
cargo build --release --example chat
xvfb-run -a -s '-screen 0 1040x780x24' bash -c '
    env -u WAYLAND_DISPLAY "$0" &
    trap "kill $!" EXIT
    sleep 10
    import -window Chat -strip docs/images/chat.png
' "$(target_dir)/release/examples/chat"
