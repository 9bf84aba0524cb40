#!/usr/bin/env bash
# Fails if a layer of the core names one above it, if a control uses what an app cannot, or if
# the hidden items or the widget crate outgrow their limits.
set -euo pipefail
cd "$(dirname "$0")/../widgets"

# From the bottom. Each is a module of the core, and may use only those before it.
layers=(log files display svg style text tree passes ui)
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

MAX_HIDDEN=12
MAX_WIDGET_LINES=7000

hidden=$(grep -rF --include='*.rs' 'doc(hidden)' ../src . | wc -l)
if [ "$hidden" -gt $MAX_HIDDEN ]; then
    echo "$hidden items are hidden from the docs, and the limit is $MAX_HIDDEN" >&2
    status=1
fi
forbid "a control may hide nothing" 'doc\(hidden\)' src kit/src
forbid "a control may use neither seam" '\b(driver|display)::|[{ :](driver|display)[,};]|\bDisplayList\b' src kit/src
# The hidden methods of public types. Those of `DisplayList` are out of reach without its name.
methods=$(grep -rlF 'doc(hidden)' core/src | grep -v 'lib.rs\|display/list.rs' | xargs awk '
    /doc\(hidden\)/ { end = (/^#/ ? "^}" : "^    }"); is_hidden = 1 }
    is_hidden && match($0, /fn [a-z_]+/) { print substr($0, RSTART + 3, RLENGTH - 3) }
    $0 ~ end { is_hidden = 0 }' | paste -sd'|')
forbid "a control may call no hidden method" "(\.|::)($methods)\b(?=[(,)])" src kit/src

lines=$(find src -type f -exec cat {} + | wc -l)
if [ "$lines" -ge $MAX_WIDGET_LINES ]; then
    echo "The widget crate has $lines lines, and must have under $MAX_WIDGET_LINES: move a control to the kit" >&2
    status=1
fi

[ $status = 0 ] && echo "The layers hold."
exit $status
