#!/usr/bin/env bash
# Draws the README's pictures into docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p docs/images

picture() {
    scripts/gallery.sh --screenshot "docs/images/$1.png" "${@:2}"
}

picture studio --page studio --theme dark
picture linear --page linear --theme light
picture controls --page controls --theme light
