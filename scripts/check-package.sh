#!/usr/bin/env bash
# Shows that a new project, with `cloisonne` as its one dependency, builds and runs the counter, which
# then sleeps: from the packaged crates, and from a git URL. It uses what is committed. The project
# has the README's manifest and no lock file, so it gets the dependencies that a new user would.
#
#   check-package.sh --resolve    only checks that this Rust can build the versions that are chosen
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
mode=${1:---run}
[[ $mode =~ ^--(run|resolve)$ ]] || { echo "usage: check-package.sh [--resolve]" >&2; exit 2; }
need python3
[ "$mode" = --resolve ] || need "${TO_DRAW[@]}" "${FOR_X11[@]}" xvfb xauth xkb-data xdotool

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
version=$(cargo pkgid -p cloisonne | sed 's/.*[#@]//')
# Sharing the checkout's target folder and profile spares a build of the dependencies that have not moved on.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

# Fails if a package that the project in this folder builds asks for a newer Rust.
check_rust_versions() {
    cargo metadata --format-version 1 --filter-platform "$(rustc --print host-tuple)" | python3 -c '
import json, sys
numbers = lambda version: [int(part) for part in version.split("-")[0].split(".")]
late = [
    "{name} {version} needs Rust {rust_version}".format(**package)
    for package in json.load(sys.stdin)["packages"]
    if numbers(package["rust_version"] or "1") > numbers(sys.argv[1])
]
sys.exit("\n".join(late) or None)' "$(rustc --version | cut -d" " -f2)"
}

# try NAME MANIFEST-LINES
try() {
    local app=$scratch/$1
    mkdir -p "$app/src"
    cp examples/counter.rs "$app/src/main.rs"
    {
        sed -n '/^\[package\]/,/^\[dependencies\]/p' README.md | sed "s/^name = .*/name = \"$1\"/"
        echo "$2"
        sed -n '/^\[profile/,$p' Cargo.toml
    } >"$app/Cargo.toml"
    (cd "$app" && cargo generate-lockfile && check_rust_versions)
    echo "$1: this Rust can build every dependency that was chosen"
    [ "$mode" = --run ] || return 0
    (cd "$app" && cargo build)
    env -u WAYLAND_DISPLAY xvfb-run -a bash -c '
        "$0" & trap "kill $!" EXIT
        timeout 60 xdotool search --sync --onlyvisible --name "^Counter$" >/dev/null || exit
        switches() { cat /proc/$!/task/*/status | grep ctxt_switches; }
        for _ in $(seq 10); do
            before=$(switches) && sleep 2 && kill -0 $! || exit
            [ "$(switches)" != "$before" ] || exit 0
        done
        echo "the idle counter keeps waking" >&2
        exit 1
    ' "$CARGO_TARGET_DIR/debug/$1"
    echo "$1: the counter built, ran in a window, and slept"
}

# Building the project below is the verification.
cargo package --no-verify -p cloisonne-core -p cloisonne-widgets -p cloisonne-kit -p cloisonne
for crate in cloisonne cloisonne-kit cloisonne-widgets cloisonne-core; do
    tar -xzf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C "$scratch"
done
try from-packages "cloisonne = \"$version\"
[patch.crates-io]
cloisonne.path = \"$scratch/cloisonne-$version\"
cloisonne-core.path = \"$scratch/cloisonne-core-$version\"
cloisonne-kit.path = \"$scratch/cloisonne-kit-$version\"
cloisonne-widgets.path = \"$scratch/cloisonne-widgets-$version\""
try from-git "cloisonne = { git = \"file://$checkout\", rev = \"$(git rev-parse HEAD)\" }"
