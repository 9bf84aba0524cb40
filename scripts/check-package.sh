#!/usr/bin/env bash
# Shows that a new project, with `cloisonne` as its one dependency, builds and runs the counter:
# from the packaged crates, and from a git URL. It uses what is committed.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
need "${TO_DRAW[@]}" "${FOR_X11[@]}" xvfb xauth xkb-data xdotool

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
version=$(cargo pkgid -p cloisonne | sed 's/.*[#@]//')
# Sharing the checkout's target folder, lock file and profile spares a build of every dependency.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

# try NAME MANIFEST-LINES
try() {
    local app=$scratch/$1
    mkdir -p "$app/src"
    cp examples/counter.rs "$app/src/main.rs"
    cp Cargo.lock "$app"
    printf '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2024"\n[dependencies]\n%s\n' "$1" "$2" >"$app/Cargo.toml"
    sed -n '/^\[profile/,$p' Cargo.toml >>"$app/Cargo.toml"
    (cd "$app" && cargo build)
    env -u WAYLAND_DISPLAY xvfb-run -a bash -c '
        "$0" & trap "kill $!" EXIT
        timeout 60 xdotool search --sync --onlyvisible --name "^Counter$" >/dev/null && sleep 3 && kill -0 $!
    ' "$CARGO_TARGET_DIR/debug/$1"
    echo "$1: the counter built, and ran in a window"
}

# Building the project below is the verification.
cargo package --workspace --no-verify
for crate in cloisonne cloisonne-widgets cloisonne-core; do
    tar -xzf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C "$scratch"
done
try from-packages "cloisonne = \"$version\"
[patch.crates-io]
cloisonne.path = \"$scratch/cloisonne-$version\"
cloisonne-core.path = \"$scratch/cloisonne-core-$version\"
cloisonne-widgets.path = \"$scratch/cloisonne-widgets-$version\""
try from-git "cloisonne = { git = \"file://$checkout\", rev = \"$(git rev-parse HEAD)\" }"
