"""Cuts what the gallery needs in a browser from the system's Noto fonts, into the folder given."""

import logging
import subprocess
import sys
from pathlib import Path

from fontTools import subset

GALLERY = Path(__file__).parent.parent / "examples/gallery"


def span(first, last):
    return set(range(first, last + 1))


def common(encoding, first_row, last_row):
    """The characters in some rows of a national character set, which puts the commonest first."""
    pairs = (bytes([row, cell]) for row in range(first_row, last_row + 1) for cell in range(0xA1, 0xFF))
    return {ord(character) for pair in pairs for character in pair.decode(encoding, "ignore")}


SHOWN = {ord(character) for file in GALLERY.rglob("*.rs") for character in file.read_text("utf-8")}
FONTS = {
    "mono": ("Noto Sans Mono", span(0x20, 0x17F)),
    "cjk": (
        "Noto Sans CJK JP",
        span(0x3000, 0x318F) | span(0xFF01, 0xFF5E)
        | common("euc_jp", 0xB0, 0xCF) | common("gb2312", 0xB0, 0xD7) | common("euc_kr", 0xB0, 0xC8),
    ),
    "arabic": ("Noto Sans Arabic", span(0x600, 0x6FF)),
    "devanagari": ("Noto Sans Devanagari", span(0x900, 0x97F)),
    "thai": ("Noto Sans Thai", span(0xE00, 0xE7F)),
    "emoji": ("Noto Color Emoji", span(0x1F600, 0x1F64F)),
}

logging.getLogger("fontTools").setLevel(logging.ERROR)
for name, (family, characters) in FONTS.items():
    output = Path(sys.argv[1], f"{name}.ttf")
    sources = [Path(__file__), GALLERY / "app/pages/text.rs"]
    if output.exists() and all(source.stat().st_mtime < output.stat().st_mtime for source in sources):
        continue
    found = subprocess.check_output(["fc-match", "-f", "%{family[0]}\n%{file}\n%{index}", family], text=True)
    found_family, file, index = found.split("\n")
    if found_family != family:
        sys.exit(f"The font {family} is not installed.")
    # Every name is kept, since the copyright and the licence are among them.
    options = subset.Options(font_number=int(index), hinting=False, name_IDs=["*"])
    font = subset.load_font(file, options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters | {code for code in SHOWN if code > 0x2000})
    cutter.subset(font)
    subset.save_font(font, str(output), options)
