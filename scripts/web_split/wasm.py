"""Reads the parts of a WebAssembly module that splitting needs.

The `linking` and `reloc.*` sections are described in WebAssembly/tool-conventions, Linking.md.
"""

from bisect import bisect_right
from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

CUSTOM, IMPORTS, CODE, DATA = 0, 2, 10, 11
FUNCTION_NAMES, SYMBOL_TABLE = 1, 8
UNDEFINED, EXPLICIT_NAME = 0x10, 0x40
RELOCATIONS_WITH_ADDENDS = {3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25}
DIRECT_CALL, TYPE_INDEX = 0, 6


class Kind(IntEnum):
    FUNCTION = 0
    DATA = 1
    SECTION = 3


class Reader:
    def __init__(self, data, at=0):
        self.data, self.at = data, at

    def number(self):
        """An unsigned LEB128."""
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    def span(self):
        """The offsets of bytes that follow their count."""
        length = self.number()
        self.at += length
        return range(self.at - length, self.at)

    def text(self):
        span = self.span()
        return self.data[span.start : span.stop].decode()

    def parts(self, end):
        """Sections or subsections, as their ids and spans."""
        while self.at < end:
            yield self.number(), self.span()


def counted(payload):
    count, prefix = len(payload), bytearray()
    while count >= 0x80:
        prefix.append(count & 0x7F | 0x80)
        count >>= 7
    return bytes([*prefix, count]) + payload


def custom_section(name, payload):
    return bytes([CUSTOM]) + counted(counted(name.encode()) + payload)


class Segment(NamedTuple):
    address: int
    # Where its bytes are in the module.
    span: range


class Module:
    def __init__(self, data):
        self.data = data
        self.parts = list(Reader(data, 8).parts(len(data)))
        # Each section's contents, by its id or, for a custom one, its name.
        self.sections = {}
        for id, span in self.parts:
            reader = Reader(data, span.start)
            key = reader.text() if id == CUSTOM else id
            self.sections[key] = range(reader.at, span.stop)

    def read(self, section):
        return Reader(self.data, self.sections[section].start)

    def without(self, names):
        ends = {self.sections[name].stop for name in names}
        kept = ((id, span) for id, span in self.parts if span.stop not in ends)
        return self.data[:8] + b"".join(bytes([id]) + counted(self.data[s.start : s.stop]) for id, s in kept)

    def bodies(self):
        reader = self.read(CODE)
        return [reader.span() for _ in range(reader.number())]

    def function_names(self):
        """The name of each body, or None."""
        names = {}
        for id, span in self.read("name").parts(self.sections["name"].stop):
            if id == FUNCTION_NAMES:
                reader = Reader(self.data, span.start)
                names = dict((reader.number(), reader.text()) for _ in range(reader.number()))
        return [names.get(index) for index in self.function_indices()]

    def function_indices(self):
        """The index of each body. Imported functions come before them."""
        reader, imported = self.read(IMPORTS), 0
        for _ in range(reader.number()):
            module, name, kind, _ = reader.text(), reader.text(), reader.number(), reader.number()
            if kind != Kind.FUNCTION:
                raise ValueError(f"the import {module}.{name} is not a function")
            imported += 1
        return range(imported, imported + self.read(CODE).number())

    def segments(self):
        reader, segments = self.read(DATA), []
        for _ in range(reader.number()):
            mode, opcode, address, end = (reader.number() for _ in range(4))
            if (mode, opcode, end) != (0, 0x41, 0x0B):
                raise ValueError("a data segment has no fixed address")
            segments.append(Segment(address, reader.span()))
        return segments


class References:
    """What refers to what, in a module that was linked with `--emit-relocs`.

    A function is the number of its body, and a piece of data is the range of its addresses.
    """

    def __init__(self, module):
        segments, symbols = module.segments(), self.symbols(module)
        self.pieces = sorted({each for each in symbols if isinstance(each, range) and each}, key=lambda r: r.start)
        self.calls, self.data = defaultdict(set), defaultdict(set)
        starts = [body.start for body in module.bodies()]
        for kind, offset, target in self.relocations(module, "reloc.CODE", CODE, symbols):
            function = bisect_right(starts, offset) - 1
            if isinstance(target, range):
                self.data[function].add(target)
            elif kind == DIRECT_CALL:
                self.calls[function].add(target)
        pointers = []
        for _, offset, target in self.relocations(module, "reloc.DATA", DATA, symbols):
            if isinstance(target, range):
                segment = next(each for each in segments if offset in each.span)
                pointers.append((segment.address + offset - segment.span.start, target))
        pointers.sort(key=lambda pointer: pointer[0])
        places, held = [place for place, _ in pointers], set()
        for piece in self.pieces:
            within = range(bisect_right(places, piece.start - 1), bisect_right(places, piece.stop - 1))
            self.data[piece] = {pointers[index][1] for index in within}
            held.update(within)
        # Nothing says who reads a pointer that lies in no symbol, so anything may.
        self.always_needed = {target for index, (_, target) in enumerate(pointers) if index not in held}

    @staticmethod
    def symbols(module):
        """Each symbol's function or piece of data, or None."""
        reader, segments, first = module.read("linking"), module.segments(), module.function_indices().start
        reader.number()
        table = next(span for id, span in reader.parts(module.sections["linking"].stop) if id == SYMBOL_TABLE)
        reader, symbols = Reader(module.data, table.start), []
        for _ in range(reader.number()):
            kind, flags, symbol = reader.number(), reader.number(), None
            if kind == Kind.DATA:
                reader.span()
                if not flags & UNDEFINED:
                    segment, offset, size = (reader.number() for _ in range(3))
                    # Data that starts as zeros has no segment in the file.
                    if segment < len(segments):
                        symbol = range(segments[segment].address + offset, segments[segment].address + offset + size)
            else:
                index = reader.number()
                if kind != Kind.SECTION and (not flags & UNDEFINED or flags & EXPLICIT_NAME):
                    reader.span()
                if kind == Kind.FUNCTION and index >= first:
                    symbol = index - first
            symbols.append(symbol)
        return symbols

    @staticmethod
    def relocations(module, name, section, symbols):
        """Each offset in the module that names a function or data, with the kind of reference and what it names."""
        reader = module.read(name)
        reader.number()
        for _ in range(reader.number()):
            kind, offset, index = reader.number(), reader.number(), reader.number()
            if kind in RELOCATIONS_WITH_ADDENDS:
                reader.number()
            if kind != TYPE_INDEX and symbols[index] is not None:
                yield kind, module.sections[section].start + offset, symbols[index]

    def data_reached_from(self, functions, known=frozenset()):
        """Every piece that these functions can find by following pointers, but for those `known` to be needed."""
        reached, pending = set(), [*self.always_needed, *(piece for each in functions for piece in self.data[each])]
        while pending:
            piece = pending.pop()
            if piece not in reached and piece not in known:
                reached.add(piece)
                pending.extend(self.data[piece])
        return reached
