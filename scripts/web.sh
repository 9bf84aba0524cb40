#!/usr/bin/env bash
# Builds the gallery for browsers, into a folder that any host can serve.
#
#   web.sh            builds it, and serves it at http://localhost:8000, or at $PORT
#   web.sh --build    only builds it
#   web.sh --test     builds it, and drives it in headless Chromium. Further arguments choose tests.
#                     $CHROMIUM names another build of the browser, such as google-chrome.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
source scripts/cross.sh

mode=${1:---serve}
[[ $mode =~ ^--(serve|build|test)$ ]] || { echo "usage: web.sh [--build | --test [NAME...]]" >&2; exit 2; }
site=$(target_dir)/site
tools=$(target_dir)/tools
PYTHON=$([ -x /usr/bin/python3 ] && echo /usr/bin/python3 || echo python3)
need gcc libc6-dev python3 python3-fonttools fonts-noto-mono "${FONTS[@]}"

# Its version must be that of the crate.
install_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    PATH=$tools/bin:$PATH
    [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ] || return 0
    echo "Installing with cargo: wasm-bindgen $version, in $tools" >&2
    # An optimised build would cost far more time than it saves.
    CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 \
        cargo install --quiet --debug --root "$tools" --bin wasm-bindgen "wasm-bindgen-cli@$version"
}

build_program() (
    use_toolchain wasm32-unknown-unknown
    # The dictionaries of word boundaries would add about 4 MB before compression.
    cargo build --locked --profile web --target wasm32-unknown-unknown --package cloisonne --example gallery \
        --no-default-features --features charts,dates,formats,images,live-reload,markdown,svg
    wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
        --out-dir "$site" "$CARGO_TARGET_DIR/wasm32-unknown-unknown/web/examples/gallery.wasm"
)

install_bindgen
mkdir -p "$site/fonts"
build_program
sed "s/WASM_BYTES/$(($(wc -c <"$site/gallery_bg.wasm")))/" examples/gallery/web/index.html >"$site/index.html"
"$PYTHON" scripts/web_fonts.py "$site/fonts"
cp LICENSE-MIT LICENSE-APACHE "$site"
cp widgets/core/fonts/OFL.txt "$site/fonts"
first_visit=$(cat "$site"/{index.html,gallery.js,gallery_bg.wasm,fonts/mono.ttf} | gzip -9 | wc -c)
echo "Built $site. A first visit takes $((first_visit)) bytes with gzip."

case $mode in
    --serve)
        echo "Open http://localhost:${PORT:-8000}"
        exec "$PYTHON" -m http.server --bind 127.0.0.1 --directory "$site" "${PORT:-8000}"
        ;;
    --test)
        need "${TO_DRAW[@]}"
        [ -n "${CHROMIUM:-}" ] || need chromium
        shift
        give_mesa_a_runtime_folder
        CLOISONNE_SITE=$site cargo test --workspace --all-features --test apps -- --ignored --test-threads 1 "${@:-web::}"
        ;;
esac
