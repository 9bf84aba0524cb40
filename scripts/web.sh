#!/usr/bin/env bash
# Builds the gallery for browsers, into a folder that any host can serve.
#
#   web.sh            builds it, and serves it at http://localhost:8000, or at $PORT
#   web.sh --build    only builds it
#   web.sh --test     builds it, and drives it in headless Chromium. Further arguments choose tests.
#                     $CHROMIUM names another build of the browser, such as google-chrome.
#   web.sh --others   builds it, and drives it in Firefox and WebKitGTK. A further argument names one: firefox or webkit.
#
# Building runs Chromium too, to see which code the first page needs. $SITE names another folder to build in.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
source scripts/cross.sh

mode=${1:---serve}
[[ $mode =~ ^--(serve|build|test|others)$ ]] || { echo "usage: web.sh [--build | --test [NAME...] | --others [NAME]]" >&2; exit 2; }
site=$(realpath -m "${SITE:-$(target_dir)/site}")
tools=$(target_dir)/tools
PYTHON=$([ -x /usr/bin/python3 ] && echo /usr/bin/python3 || echo python3)
need gcc libc6-dev binaryen python3 python3-fonttools fonts-noto-mono "${FONTS[@]}"
[ -n "${CHROMIUM:-}" ] || need chromium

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
    cargo rustc --locked --profile web --target wasm32-unknown-unknown --package cloisonne --example gallery \
        --no-default-features --features charts,dates,formats,images,live-reload,markdown,svg -- -C link-arg=--emit-relocs
    local linked=$CARGO_TARGET_DIR/wasm32-unknown-unknown/web/examples/gallery.wasm stamp=$CARGO_TARGET_DIR/web-split.sum
    digest() { cat "$linked" scripts/web_split/*.py examples/gallery/web/* "$site"/*.wasm "$site"/*.js 2>/dev/null | cksum || true; }
    if [ "$(digest)" != "$(cat "$stamp" 2>/dev/null)" ]; then
        "$PYTHON" -B scripts/web_split "$linked" "$site"
        digest >"$stamp"
    fi
)

install_bindgen
mkdir -p "$site/fonts"
"$PYTHON" scripts/web_fonts.py "$site/fonts"
cp examples/gallery/web/{index.html,loader.js} LICENSE-MIT LICENSE-APACHE "$site"
cp widgets/core/fonts/OFL.txt "$site/fonts"
build_program
sed "s/WASM_BYTES/$(($(wc -c <"$site/gallery_bg.wasm")))/" examples/gallery/web/index.html >"$site/index.html"
first_visit=$(gzip -c "$site"/{index.html,loader.js,gallery.js,gallery_bg.wasm,fonts/mono.ttf} | wc -c)
rest=$(gzip -c "$site"/rest-*.wasm | wc -c)
echo "Built $site. A first visit takes $((first_visit)) bytes with gzip, and the other pages $((rest)) more."

case $mode in
    --serve)
        echo "Open http://localhost:${PORT:-8000}"
        exec "$PYTHON" -m http.server --bind 127.0.0.1 --directory "$site" "${PORT:-8000}"
        ;;
    --test)
        need "${TO_DRAW[@]}"
        shift
        give_mesa_a_runtime_folder
        CLOISONNE_SITE=$site cargo test --workspace --all-features --test apps -- --ignored --test-threads 1 --skip web::others "${@:-web::}"
        ;;
    --others)
        need "${TO_DRAW[@]}" libegl1 libgl1 libgl1-mesa-dri libgles2 libpci3 webkit2gtk-driver xauth xvfb
        [ -n "${FIREFOX:-}" ] || need firefox-esr
        give_mesa_a_runtime_folder
        CLOISONNE_SITE=$site xvfb-run -a -s '-screen 0 1400x1600x24' \
            cargo test --workspace --all-features --test apps -- --ignored --test-threads 1 --nocapture "web::others::${2:-}"
        ;;
esac
