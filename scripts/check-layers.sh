#!/usr/bin/env bash
# Fails if a layer of the core names one above it, or if a control uses what an app cannot.
set -euo pipefail
cd "$(dirname "$0")/../widgets"

# From the bottom. Each is a module of the core, and may use only those before it.
layers=(log files display style text tree passes ui)
status=0

# forbid REASON PATTERN PATH...: no code there, outside tests and comments, may match.
forbid() {
    local reason=$1 pattern=$2 found
    shift 2
    found=$(grep -rnP --include='*.rs' --exclude=tests.rs --exclude-dir=tests "^(?!\s*//).*($pattern)" "$@" || true)
    if [ -n "$found" ]; then
        printf '%s:\n%s\n' "$reason" "$found" >&2
        status=1
    fi
}

for entry in core/src/*; do
    name=$(basename "$entry" .rs)
    if [[ " lib tests ${layers[*]} " != *" $name "* ]]; then
        echo "$entry is in no layer" >&2
        status=1
    fi
done

# The crate's root re-exports every layer, so a path from it must go through a layer's own name.
allowed=log_error
for layer in "${layers[@]}"; do
    allowed+="|$layer"
    forbid "$layer may use only $allowed" "(?<![\w\$])crate::(?!($allowed)\b)" core/src/"$layer"*
    while read -r file; do
        depth=$(tr -cd / <<<"${file%/mod.rs}" | wc -c)
        forbid "a path leaves $layer through \`super\`" "(super::){$((depth - 1))}" -H "$file"
    done < <(find core/src/"$layer"* -name '*.rs')
done

forbid "a control may use only the public API" \
    '\b(driver|display)::|[{ ](driver|display)[,}]|crate::(?!controls\b|svg::\{Svg, SvgError\};)' src/controls

[ $status = 0 ] && echo "The layers hold."
exit $status
