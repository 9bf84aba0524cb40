#!/usr/bin/env bash
# Builds `todo`, the gallery and the tests' probe for Windows, runs them under Wine on a virtual
# display, and types into them. The apps get no setting of wgpu's or winit's. Pictures go to the
# target folder.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
source scripts/cross.sh
TARGET=x86_64-pc-windows-gnu

build() {
    need "${TO_DRAW[@]}" wine wine64 gcc-mingw-w64-x86-64-win32 xvfb xauth xdotool xclip imagemagick openbox
    use_toolchain $TARGET
    local library flags=() name
    library=$(rustc --print sysroot)/lib/rustlib
    if ! compgen -G "$library/$TARGET/lib/libstd*" >/dev/null; then
        # conda-forge has only the source of this target's library.
        export RUSTC_BOOTSTRAP=1
        flags=(-Zbuild-std)
        mkdir -p "$library/$TARGET/lib"
        for name in rsbegin rsend; do
            rustc --target $TARGET --emit=obj -o "$library/$TARGET/lib/$name.o" "$library/src/rust/library/rtstartup/$name.rs"
        done
    fi
    cargo build "${flags[@]}" --locked --all-features --target $TARGET --example todo --example gallery --example probe \
        --config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false
    programs=$CROSS/$TARGET/debug/examples
    # Rust's library takes random numbers from a DLL that Wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -o "$programs/bcryptprimitives.dll" -xc - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
}

# within SECONDS WHAT COMMAND...: repeats the command until it succeeds.
within() {
    local end=$((SECONDS + $1)) what=$2
    shift 2
    until "$@"; do
        [ $SECONDS -lt $end ] || { import -window root failed.png; echo "Gave up waiting for $what; see $PWD" >&2; exit 1; }
        sleep 1
    done
}

find_window() { window=$(xdotool search --onlyvisible --name "$1" | head -1); }
is_drawn() { xdotool mousemove --window "$window" $((RANDOM % 99)) $((RANDOM % 299)); [ "$(import -window "$window" -format %k info:)" -gt 40 ]; }
holds() { xdotool key ctrl+a ctrl+c sleep 1; [ "$(timeout 5 xclip -o -selection clipboard 2>/dev/null)" = "$1" ]; }

# start TITLE PROGRAM ARGUMENT...
start() {
    local title=$1 name=$2
    shift 2
    wine "$name.exe" "$@" <&3 >"$name.log" 2>"$name.err" &
    disown
    within 180 "the window of $name" find_window "$title"
    within 180 "the picture of $name" is_drawn
    xdotool windowfocus --sync "$window"
}

finish() {
    import -window "$window" "$1.png"
    wineserver --kill
    wineserver --wait
    echo "$1: $2"
}

drive() {
    rm -f commands
    mkfifo commands
    exec 3<>commands
    trap 'wineserver --kill || true' EXIT

    openbox >/dev/null 2>&1 &
    manager=$!
    start Todo todo
    xdotool type --delay 100 'Buy milk'
    xdotool key Return
    xdotool type --delay 100 'Call home'
    within 60 "the text in todo" holds 'Call home'
    finish todo "draws, and takes typing"

    start Cloisonne gallery --page text
    tab_and_type() { xdotool key Tab ctrl+a; xdotool type --delay 100 wine; holds wine; }
    within 300 "a field in the gallery" tab_and_type
    finish gallery "draws, and takes typing"

    kill $manager
    # The program for telephone links only notes the link.
    rm -f link.txt
    wine reg add 'HKCR\tel' /f /v 'URL Protocol' >/dev/null
    wine reg add 'HKCR\tel\shell\open\command' /f /d 'cmd /c echo "%1" >link.txt' >/dev/null
    start Remote probe remote
    prints() { grep -qF "$1" probe.log; }
    echo 'link tel:555' >&3
    within 60 "the link" grep -qs tel:555 link.txt
    for step in 'size 500 350:Normal 500×350' 'tray Quit:tray: Ok' 'copy:copy: Ok' 'paste:paste: Ok(Some(2))' 'tick:tick'; do
        echo "${step%%:*}" >&3
        within 60 "the answer to ${step%%:*}" prints "${step#*:}"
    done
    # With no window manager, Wine drags a window in a modal loop as Windows does.
    xdotool mousemove --window "$window" 150 20 mousedown 1
    is_dragged() { xdotool mousemove_relative 4 4; prints 'at Some((12'; }
    within 60 "the drag" is_dragged
    ticks=$(grep -c tick probe.log)
    ticks_on() { [ "$(grep -c tick probe.log)" -gt $((ticks + 10)) ]; }
    within 60 "timers during the drag" ticks_on
    xdotool mouseup 1

    # Wine has no DirectComposition, so this shows only that another backend takes over.
    opaque=$window
    echo transparent >&3
    is_replaced() { find_window Remote && [ -n "$window" ] && [ "$window" != "$opaque" ]; }
    within 60 "the transparent window" is_replaced
    within 180 "the picture of the transparent window" is_drawn

    mkdir -p start
    echo 'save start' >&3
    accepts() { xdotool search --onlyvisible --name Choose windowfocus --sync key Return; prints 'files:'; }
    within 60 "the file dialog" accepts
    within 1 "a file in the relative folder" prints 'start\\new one.txt'
    finish probe "opens a link, resizes, has a tray icon, copies an image, runs timers while it is dragged,
       draws when it is transparent, and starts a dialog in a relative folder"
}

if [ "${1:-}" = --drive ]; then
    cd "$2"
    drive
else
    build
    WINEPREFIX=$CROSS/wine xvfb-run -a -s '-screen 0 1400x900x24' scripts/wine.sh --drive "$programs"
fi
