#!/usr/bin/env bash
# Prints what Orca would say for each key, in the gallery on a virtual display.
#
#   listen.sh PAGE KEY...     presses those keys, from the first stop of the page's content
#   listen.sh PAGE            presses Tab through all of the page
#
# With --web first, it listens to the gallery in Chromium. scripts/web.sh --build makes that.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

if [ -z "${LISTENING_IN:-}" ]; then
    need "${TO_DRAW[@]}" "${FOR_X11[@]}" orca openbox xvfb xauth xdotool dbus
    if [ "${1:-}" = --web ]; then
        need chromium python3
        export CLOISONNE_SITE=${CLOISONNE_SITE:-$(target_dir)/site}
    else
        cargo build --quiet --workspace --all-features --example gallery
    fi
    GALLERY=$(target_dir)/debug/examples/gallery LISTENING_IN=$(mktemp -d)
    export GALLERY LISTENING_IN
    trap 'rm -rf "$LISTENING_IN"' EXIT
    xvfb-run -a -s '-screen 0 1400x900x24' dbus-run-session -- scripts/listen.sh "$@" 2>/dev/null
    exit
fi

export HOME=$LISTENING_IN XDG_RUNTIME_DIR=$LISTENING_IN XDG_DATA_HOME=$LISTENING_IN GSETTINGS_BACKEND=memory LANG=C.UTF-8
unset WAYLAND_DISPLAY
trap 'kill -9 $(jobs -p)' EXIT
log=$HOME/speech.log
mkdir "$HOME/orca"
# With no synthesiser, Orca still logs its speech.
cat >"$HOME/orca/orca-customizations.py" <<'PYTHON'
import orca.debug, orca.speech
orca.speech.init = lambda: None
orca.debug.debugFile.reconfigure(line_buffering=True)
PYTHON
echo '{"general": {"enableKeyEcho": false, "enablePositionSpeaking": true}, "profiles": {"default": {"profile": ["Default", "default"]}}, "pronunciations": {}, "keybindings": {}}' >"$HOME/orca/user-settings.conf"
openbox >/dev/null &
/usr/libexec/at-spi-bus-launcher --launch-immediately >/dev/null &
sleep 1
PATH=/usr/bin:/bin orca --disable braille --debug-file "$log" >/dev/null &
sleep 5
if [ "$1" = --web ]; then
    shift
    /usr/bin/python3 -u -m http.server --bind 127.0.0.1 --directory "$CLOISONNE_SITE" 0 >"$HOME/server.log" &
    until address=$(grep -o 'http://[^)]*' "$HOME/server.log"); do sleep 0.2; done
    # Chromium will not run as root in its sandbox. It reads this variable where no desktop has settings.
    # shellcheck disable=SC2046
    ACCESSIBILITY_ENABLED=1 chromium $([ "$(id -u)" != 0 ] || echo --no-sandbox) --user-data-dir="$HOME/chromium" \
        --test-type --no-first-run --disable-background-networking --disable-component-update --force-renderer-accessibility \
        --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-unsafe-swiftshader --use-angle=swiftshader \
        --enable-features=Vulkan --use-vulkan=swiftshader --window-size=1280,880 --app="$address#$1" >/dev/null &
    browser=$!
    # It ends its other processes only if it is asked to.
    trap 'kill "$browser"; wait "$browser" || true; kill -9 $(jobs -p)' EXIT
    sleep 30
else
    "$GALLERY" --page "$1" &
fi
sleep 5

read_to=0
# Sets `speech` to what has been said since the last call, once the log has stood still.
hear() {
    local lines=-1
    until [ "$lines" = "$(wc -l <"$log")" ]; do
        lines=$(wc -l <"$log")
        sleep 0.3
    done
    speech=$(sed -n "$((read_to + 1)),${lines}s/.*SPEECH OUTPUT: '//p" "$log" | sed "s/' *\(voice=[a-z]*\)\? *{.*//" | paste -sd'|')
    read_to=$lines
}
press() {
    xdotool key "$1"
    hear
    printf '%-12s %s\n' "$1" "$speech"
}

hear
shift
# The Appearance button is the last stop before the page, and the navigation the first after it.
for _ in $(seq 40); do
    press Tab >/dev/null
    [[ $speech != *Appearance* ]] || break
done
if [[ $speech != *Appearance* ]]; then
    echo "Orca did not reach the page. The keyboard is with window $(xdotool getwindowfocus), and the gallery is $(xdotool search --name gallery)."
    exit 1
fi
for key in "$@"; do press "$key"; done
for _ in $(seq $(($# == 0 ? 150 : 0))); do
    press Tab
    [[ $speech != *Pages* && $speech != "Search entry"* ]] || break
done
