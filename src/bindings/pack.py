"""Writes the wheel or the npm tarball, with the libraries that the extension links. For Linux.

    pack.py wheel|npm EXTENSION LICENSES FOLDER
"""

from __future__ import annotations

import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path

from backend import PLATFORM, SUMMARY, TOP, VERSION, write_wheel

# How each carried library's file name begins, and the Debian package that holds its licence.
CARRIED = {"libpng": "libpng-dev", "libz.": "zlib1g-dev", "libyaml": "libyaml-dev"}
MACHINE = PLATFORM.partition("_")[2]
NODE_CPUS = {"x86_64": "x64", "aarch64": "arm64", "armv7l": "arm", "i686": "ia32",
             "ppc64le": "ppc64", "loongarch64": "loong64"}
NPM_TIME = 499162500  # What npm itself stamps on every file.


def linked_libraries(extension: Path) -> dict[str, Path]:
    listing = subprocess.check_output(["ldd", str(extension)], text=True)
    found = re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found if name.startswith(tuple(CARRIED))}


def private_name(name: str) -> str:
    """A process holds one library of a name, and ours must not stand in for another module's.

    The new name is as long as the old, so that it fits in its place in a binary.
    """
    return "mzp" + name[len("lib"):]


def binaries_of(extension: Path, libraries: dict[str, Path]) -> dict[str, bytes]:
    binaries = {private_name(name): path.read_bytes() for name, path in libraries.items()}
    binaries[extension.name] = extension.read_bytes()
    for name in libraries:
        old, new = f"{name}\0".encode(), f"{private_name(name)}\0".encode()
        binaries = {file: content.replace(old, new) for file, content in binaries.items()}
    return binaries


def licenses_of(libraries: dict[str, Path], folder: Path) -> dict[str, bytes]:
    licenses = {}
    for start, package in CARRIED.items():
        if any(name.startswith(start) for name in libraries):
            path = folder / package / "copyright"
            if not path.is_file():
                sys.exit(f"A carried library's licence is not at {path}; set LICENSES=folder")
            licenses[f"LICENSE.{package}"] = path.read_bytes()
    return licenses


def oldest_glibc(binaries: dict[str, bytes]) -> int | None:
    """N of the oldest glibc 2.N that has every symbol version used; None for another C library."""
    content = b"".join(binaries.values()).replace(b"GLIBC_ABI_DT_RELR", b"GLIBC_2.36")
    minors = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", content)]
    return max(17, *minors) if minors else None


def write_npm(folder: Path, binaries: dict[str, bytes], licenses: dict[str, bytes]) -> str:
    manifest = {
        "name": "mazepath",
        "version": VERSION,
        "description": SUMMARY,
        "license": "MIT",
        "main": "index.js",
        "types": "index.d.ts",
        "engines": {"node": ">=26"},
        "os": ["linux"],
        "cpu": [NODE_CPUS.get(MACHINE, MACHINE)],
        "libc": ["glibc" if oldest_glibc(binaries) else "musl"],
    }
    files = {"package.json": json.dumps(manifest, indent=2).encode(), **binaries, **licenses}
    for source in ("src/bindings/node/index.js", "src/bindings/node/index.d.ts", "LICENSE"):
        files[Path(source).name] = (TOP / source).read_bytes()
    path = folder / f"mazepath-{VERSION}.tgz"
    with tarfile.open(path, "w:gz") as tarball:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size, entry.mtime = len(content), NPM_TIME
            tarball.addfile(entry, io.BytesIO(content))
    return path.name


def main(kind: str, extension: Path, license_folder: Path, folder: Path) -> None:
    libraries = linked_libraries(extension)
    binaries = binaries_of(extension, libraries)
    licenses = licenses_of(libraries, license_folder)
    if kind == "npm":
        name = write_npm(folder, binaries, licenses)
    else:
        glibc = oldest_glibc(binaries)
        platform = f"manylinux_2_{glibc}_{MACHINE}" if glibc else PLATFORM
        name = write_wheel(folder, platform, binaries, licenses)
    print(folder / name)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
