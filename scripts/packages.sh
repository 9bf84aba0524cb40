# Sourced by the other scripts. `need PACKAGE...` installs the Debian or Ubuntu packages that are
# missing, and says which. On other systems it leaves installing to you.

need() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # Two scripts may run at once, and apt does not wait for its own lock.
    {
        flock 9
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null 9<&-
    } 9<"${BASH_SOURCE[0]}"
}

# Where cargo builds, whether by default, by its configuration or by CARGO_TARGET_DIR.
target_dir() {
    cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# A linker, and Mesa's Vulkan drivers, one of which needs no GPU.
TO_DRAW=(gcc libc6-dev libvulkan1 mesa-vulkan-drivers)
# What winit loads to open an X11 window.
FOR_X11=(libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)
# System fonts, for scripts and emoji that the built-in font lacks.
FONTS=(libfontconfig1 fontconfig fonts-dejavu-core fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)

# Mesa looks there for a Wayland display, and prints an error if it has nowhere to look.
give_mesa_a_runtime_folder() {
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$(target_dir)}
}
