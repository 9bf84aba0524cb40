"""Turns the linked gallery into what its first page needs and the rest: web_split LINKED.wasm SITE

Binaryen's wasm-split moves out the functions that a tour of the first page does not run, and leaves
placeholders, which `loader.js` makes fetch the rest. So a function that the tour misses costs a wait, and no
more. The data that no remaining function can reach moves out too.
"""

import hashlib
import heapq
import io
import json
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from fontTools.ttLib import TTFont

import tour
from wasm import Module, References, counted, custom_section

FEATURES = "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext".split()
# Chromium compiles no larger a module while the page waits, as a placeholder must.
LARGEST_SYNCHRONOUS_MODULE = 8 << 20
# The bytes of code and data that come first although the tour has not needed them, before compression.
MARGIN = 500_000
# A profile is a hash of the module, and then the time at which each function first ran, or 0.
HASH_BYTES = 8


def bind(linked, site, work):
    """Runs wasm-bindgen, and returns the path of its module, which still has names."""
    plain = linked.without(["linking", "reloc.CODE", "reloc.DATA"])
    # With bulk memory wasm-bindgen uses `table.fill`, which Debian 12's Binaryen cannot read.
    (work / "gallery.wasm").write_bytes(plain.replace(b"+\x0bbulk-memory", b"-\x0bbulk-memory"))
    flags = ["--target", "web", "--no-typescript", "--no-demangle", "--remove-producers-section"]
    subprocess.run(["wasm-bindgen", *flags, "--out-dir", work / "bound", work / "gallery.wasm"], check=True)
    glue = (work / "bound/gallery.js").read_text()
    (site / "gallery.js").write_text(glue + "export { __wbg_get_imports as getImports, __wbg_finalize_init as start };\n")
    (work / "bound.wasm").write_bytes(Module((work / "bound/gallery_bg.wasm").read_bytes()).without(["target_features"]))
    return work / "bound.wasm"


def wasm_split(*arguments, first):
    """Returns the module that it writes to `first`."""
    subprocess.run(["wasm-split", *(f"--enable-{name}" for name in FEATURES), *arguments], check=True)
    # Debian 12's Binaryen exports every table as number 0, and this one is the second.
    export = counted(b"__wbindgen_externrefs") + b"\x01"
    return first.read_bytes().replace(export + b"\x00", export + b"\x01")


def take_tour(bound, site, work):
    """Returns the module's hash, and whether each of its functions ran."""
    shutil.copytree(site, work / "site")
    toured = work / "site/gallery_bg.wasm"
    toured.write_bytes(wasm_split("--instrument", bound, "-o", toured, first=toured))
    profiles = tour.profiles(work / "site")
    times = ((time for time, in struct.iter_unpack("<I", each[HASH_BYTES:])) for each in profiles)
    return profiles[0][:HASH_BYTES], [any(each) for each in zip(*times)]


def with_margin(ran, sizes, references):
    """Adds the functions that these call, and then those that they call, the cheapest first.

    Timing and other browsers take turns that the tour has not, mostly into small helpers.
    """
    kept, needed, spare = set(ran), references.data_reached_from(ran), MARGIN
    # A heap of functions by their size, which counts double for each call that lies between.
    nearest = [(sizes[callee], 0, callee) for each in ran for callee in references.calls[each] - kept]
    heapq.heapify(nearest)
    while nearest:
        _, distance, function = heapq.heappop(nearest)
        if function in kept:
            continue
        data = references.data_reached_from([function], needed)
        cost = sizes[function] + sum(map(len, data))
        if cost <= min(spare, MARGIN // 100):
            spare -= cost
            kept.add(function)
            needed |= data
            for callee in references.calls[function] - kept:
                heapq.heappush(nearest, (sizes[callee] << (distance + 1), distance + 1, callee))
    return kept


def italic_glyphs(memory, piece):
    """If `piece` is an italic font, the ranges of the tables that are read only to show text in it."""
    font = bytes(memory[piece.start : piece.stop])
    if not font.startswith(b"\0\1\0\0") or b"glyf" not in font[:512]:
        return []
    font = TTFont(io.BytesIO(font), lazy=True)
    tables = [font.reader.tables[tag] for tag in ["glyf", "GPOS"]] if font["post"].italicAngle else []
    return [range(piece.start + table.offset, piece.start + table.offset + table.length) for table in tables]


def move_data(first, pieces, needed):
    """Zeroes the pieces of `first` that are not needed. Returns it, and an image of memory with only those."""
    segments = Module(first).segments()
    start, end = segments[0].address, max(segment.address + len(segment.span) for segment in segments)
    memory = bytearray(end)
    for address, span in segments:
        memory[address : address + len(span)] = first[span.start : span.stop]
    early, late, first = memory.copy(), bytearray(end), bytearray(first)
    # All the built-in fonts are opened at the start, but the first page has no italics.
    italics = [table for piece in needed for table in italic_glyphs(memory, piece)]
    # Pieces can overlap, so those that are needed come after the others.
    for group, source, other in [(pieces, late, early), (needed, early, late), (italics, late, early)]:
        for piece in group:
            within = slice(piece.start, min(piece.stop, end))
            source[within] = memory[within]
            other[within] = bytes(len(memory[within]))
    for address, span in segments:
        first[span.start : span.stop] = early[address : address + len(span)]
    return bytes(first), start, bytes(late[start:])


def split(linked, site, work):
    bound = bind(linked, site, work)
    module_hash, has_run = take_tour(bound, site, work)
    names, references = Module(bound.read_bytes()).function_names(), References(linked)
    # wasm-bindgen renumbers functions, so they are matched by name.
    linked_names = linked.function_names()
    kept = {name for name, ran in zip(names, has_run, strict=True) if ran}
    ran = {index for index, name in enumerate(linked_names) if name in kept}
    kept |= {linked_names[index] for index in with_margin(ran, list(map(len, linked.bodies())), references)}
    (work / "profile").write_bytes(module_hash + b"".join(struct.pack("<I", name in kept) for name in names))
    outputs = ["-o1", work / "first", "-o2", work / "rest"]
    first = wasm_split(bound, f"--profile={work / 'profile'}", "--export-prefix=%", *outputs, first=work / "first")

    moved = set(names) - kept
    needed = references.data_reached_from(index for index, name in enumerate(linked_names) if name not in moved)
    first, address, data = move_data(first, references.pieces, needed)
    code = (work / "rest").read_bytes()
    if len(code) > LARGEST_SYNCHRONOUS_MODULE:
        sys.exit(f"The code that comes later takes {len(code)} bytes, and the limit is {LARGEST_SYNCHRONOUS_MODULE}.")
    rest = code + custom_section("data", data)
    # The first part names its own rest, so that a cache can never mix two builds.
    file = f"rest-{hashlib.sha256(first + rest).hexdigest()[:16]}.wasm"
    about = {"file": file, "bytes": len(rest), "codeBytes": len(code), "dataBytes": len(data), "address": address}
    for old in site.glob("rest-*.wasm"):
        old.unlink()
    (site / file).write_bytes(rest)
    (site / "gallery_bg.wasm").write_bytes(first + custom_section("rest", json.dumps(about).encode()))


if __name__ == "__main__":
    linked, site = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as work:
        split(Module(linked.read_bytes()), site, Path(work))
