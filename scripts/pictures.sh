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
