#!/usr/bin/env python3
"""Builds the same counter from nothing in each toolkit, runs it in a window, and prints a table.

It needs Linux, Xvfb, a Vulkan driver and a C compiler. Cloisonne's counter is the README's.
"""

import argparse
import contextlib
import mmap
import os
import re
import resource
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
TOOLKITS = ["cloisonne", "iced", "eframe"]
# Each build's cargo profile, and whether the toolkit has its default features.
BUILDS = {"small": ("small", False), "release": ("release", True), "debug": ("dev", True)}
LAUNCHES = 9
SECONDS_TO_REST = 3


def copy_project(project: Path):
    """A rebuild edits its source, so the builds are of a copy, with no lock file."""
    shutil.copytree(HERE / "src", project / "src")
    manifest = (HERE / "Cargo.toml").read_text()
    manifest = manifest.replace("../../examples/counter.rs", "src/cloisonne.rs")
    (project / "Cargo.toml").write_text(manifest.replace('"../.."', f'"{CHECKOUT}"'))
    snippet = re.search(r"```rust,no_run\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.S)
    (project / "src/cloisonne.rs").write_text(snippet[1])
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=project, check=True)


def timed(command: list, project: Path) -> str:
    """Other work on the machine stretches the wall time far more than the processor's."""
    processor = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start, used = time.monotonic(), processor()
    subprocess.run(command, cwd=project, check=True)
    return f"{time.monotonic() - start:.1f} s, {processor() - used:.1f} s of CPU"


def weigh(project: Path, toolkit: str, build: str) -> tuple[dict, Path]:
    """The figures of one build, and its stripped program."""
    profile, has_defaults = BUILDS[build]
    features = ["--features", f"{toolkit},{toolkit}/default" if has_defaults else toolkit]
    tree = ["cargo", "tree", *features, "--edges", "normal,build", "--prefix", "none"]
    lines = subprocess.check_output(tree, cwd=project, text=True).splitlines()
    rows = {"Crates": len({tuple(line.split()[:2]) for line in lines}) - 1}

    target, source = project / "target", project / f"src/{toolkit}.rs"
    cargo = ["cargo", "build", "--quiet", "--profile", profile, "--target-dir", target, *features, "--bin", toolkit]
    rows["Cold build"] = timed(cargo, project)
    program = project / f"{toolkit}-{build}"
    subprocess.run(["strip", "-o", program, target / build / toolkit], check=True)
    rows["Size, stripped"] = f"{program.stat().st_size / 1e6:.1f} MB"
    # With link-time optimisation, a rebuild is mostly of the dependencies.
    if build != "small":
        source.write_text(source.read_text().replace('"Count', '"Count!'))
        rows["Rebuild after an edit"] = timed(cargo, project)
    shutil.rmtree(target)
    return {f"{name} ({build})": value for name, value in rows.items()}, program


@contextlib.contextmanager
def running(command: list, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def shades(screen: mmap.mmap) -> int:
    """The number of byte values on some rows of an XWD picture. Only drawn text or edges make many."""
    header, row, colours = (struct.unpack_from(">I", screen, at)[0] for at in (0, 48, 76))
    starts = range(header + 12 * colours, len(screen), 4 * row)
    rows = {screen[start : start + row] for start in starts}
    return len(set(b"".join(rows)))


def launch(program: Path, screen: mmap.mmap, environment: dict, rests: bool) -> tuple[float, int]:
    """The seconds until the counter is on the screen, and its resident bytes."""
    while shades(screen) > 16:
        time.sleep(0.01)
    start = time.monotonic()
    with running([program], env=environment) as app:
        while shades(screen) <= 16:
            if app.poll() is not None or time.monotonic() > start + 60:
                sys.exit(f"{program.name} drew nothing")
            time.sleep(0.002)
        seconds = time.monotonic() - start
        time.sleep(SECONDS_TO_REST if rests else 0)
        pages = int(Path(f"/proc/{app.pid}/statm").read_text().split()[1])
        app.kill()
    return seconds, pages * resource.getpagesize()


def run(project: Path, programs: dict) -> dict:
    """The toolkits take turns, so that all meet the same load."""
    counter, total = project / "device_memory.so", project / "device_memory"
    subprocess.run(["cc", "-shared", "-fPIC", HERE / "device_memory.c", "-o", counter], check=True)
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", "-nocursor", "-fbdir", project]
    with running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        plain = {"XDG_RUNTIME_DIR": str(project), **os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        plain.pop("WAYLAND_DISPLAY", None)
        counted = {**plain, "LD_PRELOAD": str(counter), "DEVICE_MEMORY": str(total)}
        with open(project / "Xvfb_screen0", "rb") as file:
            screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        rows, times = {}, {toolkit: [] for toolkit in programs}
        for toolkit, program in programs.items():
            # This first launch also warms the caches of files and shaders.
            launch(program, screen, counted, rests=True)
            device = int(total.read_text())
            total.unlink()
            _, resident = launch(program, screen, plain, rests=True)
            rows[toolkit] = {"Resident at rest": f"{resident / 2**20:.0f} MiB", "Device memory at rest": f"{device / 2**20:.0f} MiB"}
        for _ in range(LAUNCHES):
            for toolkit, program in programs.items():
                times[toolkit].append(launch(program, screen, plain, rests=False)[0])
    for toolkit, seconds in times.items():
        rows[toolkit]["Launch to the first frame"] = f"{1000 * statistics.median(seconds):.0f} ms"
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolkits", nargs="+", choices=TOOLKITS, default=TOOLKITS)
    parser.add_argument("--builds", nargs="+", choices=BUILDS, default=list(BUILDS), help="the first is the one that is run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project, table, programs = Path(folder), {toolkit: {} for toolkit in options.toolkits}, {}
        copy_project(project)
        for build in options.builds:
            for toolkit in options.toolkits:
                rows, program = weigh(project, toolkit, build)
                print(toolkit, rows, file=sys.stderr)
                table[toolkit] |= rows
                programs.setdefault(toolkit, program)
        for toolkit, rows in run(project, programs).items():
            table[toolkit] |= rows
    print("| |", " | ".join(table), "|\n|---|" + "--:|" * len(table))
    for name in table[options.toolkits[0]]:
        print(f"| {name} |", " | ".join(str(rows[name]) for rows in table.values()), "|")


if __name__ == "__main__":
    main()
