#!/usr/bin/env bash
# Shows that what was written against the last release still works. It needs the git history.
#
#   check-release.sh [api] [apps]     with no arguments, both
#
# api:  cargo-semver-checks finds no break in either crate, and their cargo features are kept.
# apps: the release's examples, app tests and manual build against today's library, which also reads
#       the release's stylesheets with no errors.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
need python3 "${TO_DRAW[@]}"

RELEASE=6525b4b
CHECKER_VERSION=0.51.0

checkout=$PWD
CARGO_TARGET_DIR=$(target_dir)
export CARGO_TARGET_DIR
scratch=$CARGO_TARGET_DIR/release-check
git cat-file -e "$RELEASE^{commit}" || { echo "The history lacks $RELEASE: run git fetch --unshallow" >&2; exit 1; }

install_checker() {
    [ "$(cargo semver-checks --version 2>/dev/null)" != "cargo-semver-checks $CHECKER_VERSION" ] || return 0
    echo "Installing with cargo: cargo-semver-checks $CHECKER_VERSION" >&2
    # An optimised build would cost far more time than it saves.
    CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 \
        cargo install --quiet --locked --debug --target-dir "$scratch/checker" "cargo-semver-checks@$CHECKER_VERSION"
    rm -rf "$scratch/checker"
}

# unpack FOLDER: the release, with today's lock file and profiles, so that no dependency is built again.
# It has a version of its own, or cargo would take its crates for today's.
unpack() {
    rm -rf "$1"
    mkdir -p "$1"
    git archive "$RELEASE" | tar -x -C "$1"
    cp Cargo.lock "$1"
    {
        git show "$RELEASE:Cargo.toml" | sed -E '/^\[profile/,$d; s/(version = "=?)0\.1\.0"/\10.0.0"/'
        sed -n '/^\[profile/,$p' Cargo.toml
    } >"$1/Cargo.toml"
}

# document FOLDER CARGO-ARGUMENT...: writes the rustdoc JSON of each crate of a workspace.
document() {
    local json=$1
    shift
    rm -rf "$json"
    RUSTDOC=$checkout/scripts/release/rustdoc-json.sh JSON_FOLDER=$json RUSTDOCFLAGS="--cfg run_$$_$RANDOM" \
        cargo doc --quiet --workspace --no-deps "$@"
}

every_feature_of() {
    sed -n '/^\[features/,/^$/s/^\([a-z-]*\) = .*/'"$1"'\/\1/p' Cargo.toml | paste -sd,
}

check_api() {
    install_checker
    local old=$scratch/old features crate side
    unpack "$old"
    # Depending on today's library gives the shared dependencies today's features.
    printf '[dependencies.today]\npackage = "cloisonne"\npath = "%s"\ndefault-features = false\n' "$checkout" >>"$old/Cargo.toml"
    python3 scripts/release/features.py "$old/Cargo.toml" Cargo.toml

    # An item that moved behind a feature shows only with that feature off.
    for features in all none; do
        local flags=(--no-default-features) with_today=()
        [ $features = none ] || flags=(--all-features) with_today=(--features "$(every_feature_of today)")
        document "$scratch/old-json" --manifest-path "$old/Cargo.toml" "${flags[@]}" "${with_today[@]}"
        document "$scratch/new-json" --locked "${flags[@]}"
        for crate in cloisonne cloisonne_widgets; do
            for side in old new; do
                python3 scripts/release/merge_docs.py "$scratch/$side-json" $crate >"$scratch/$side.json"
            done
            echo "$crate, with features: $features"
            cargo semver-checks --release-type minor --baseline-rustdoc "$scratch/old.json" --current-rustdoc "$scratch/new.json"
        done
    done
}

check_apps() {
    local apps=$scratch/apps example name sheets
    unpack "$apps"
    cp scripts/release/read_stylesheets.rs "$apps/examples"
    # The release's root package becomes an app of today's library. Its own library keeps only the manual.
    git show "$RELEASE:src/lib.rs" | sed -n '/^#\[cfg(doctest)\]/,$p' >"$apps/src/lib.rs"
    sed -i.bak -E '
        s|^name = "cloisonne"|name = "released-apps"\nautoexamples = false|
        s|^cloisonne-widgets = .*|cloisonne = { path = "'"$checkout"'", default-features = false }|
        s|"cloisonne-widgets/|"cloisonne/|
        /^(default-)?members = /d
        /^\[\[example\]\]/,/^$/d
        /^\[lints\]/,/^$/d' "$apps/Cargo.toml"
    {
        # Under new names, so that they do not overwrite today's examples.
        for example in "$apps"/examples/*; do
            name=$(basename "$example" .rs)
            [ -f "$example" ] || example=$example/main.rs
            printf '[[example]]\nname = "released_%s"\npath = "%s"\n' "$name" "$example"
        done
        # Today's crates are dependencies here, which the profile would optimise.
        for name in $(cargo tree --workspace --depth 0 --prefix none | cut -d' ' -f1); do
            printf '[profile.dev.package.%s]\nopt-level = 0\nincremental = false\n' "$name"
        done
    } >>"$apps/Cargo.toml"

    local package=(--quiet --manifest-path "$apps/Cargo.toml" --all-features)
    cargo build "${package[@]}" --examples --test apps
    cargo test "${package[@]}" --doc
    mapfile -t sheets < <(find "$apps" -name '*.css')
    "$CARGO_TARGET_DIR/debug/examples/released_read_stylesheets" "${sheets[@]}"
}

[ $# -gt 0 ] || set -- api apps
for part in "$@"; do
    case $part in
        api | apps) "check_$part" ;;
        *) echo "usage: check-release.sh [api] [apps]" >&2; exit 2 ;;
    esac
done
