"""The build backend (PEP 517) that pip runs: compiles the extension, and writes a wheel."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[2]
VERSION: str = re.findall(r'MAZEPATH_VERSION "(.+)"', (TOP / "src/mazepath.h").read_text())[0]
SUMMARY = "Shortest paths on grids, as a SQLite extension"
PLATFORM = re.sub(r"[-.]", "_", sysconfig.get_platform())


class UnsupportedOperation(Exception):
    """What PEP 517 has a backend raise for a product that it does not make."""


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def write_wheel(
    folder: Path, platform: str, binaries: dict[str, bytes], licenses: dict[str, bytes]
) -> str:
    """Writes the loader and the given files as a wheel in `folder`, and returns its name."""
    tag = f"py3-none-{platform}"
    info = f"mazepath-{VERSION}.dist-info"
    loader = {name: (HERE / "mazepath" / name).read_bytes() for name in ("__init__.py", "py.typed")}
    files = {f"mazepath/{name}": content for name, content in {**loader, **binaries}.items()}
    for name, content in {"LICENSE": (TOP / "LICENSE").read_bytes(), **licenses}.items():
        files[f"{info}/licenses/{name}"] = content
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: mazepath\nVersion: {VERSION}\nSummary: {SUMMARY}\n"
        "License: MIT\nRequires-Python: >=3.8\nClassifier: Typing :: Typed\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: mazepath\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    path = folder / f"mazepath-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """A wheel for this machine, linked to its libraries. make reads PNG, YAML, CC and CFLAGS."""
    with tempfile.TemporaryDirectory() as build:
        settings = [f"BUILD={build}", f"EXTENSION={build}/mazepath.$(SUFFIX)"]
        if subprocess.call(["make", "-s", f"-j{os.cpu_count() or 1}", *settings], cwd=TOP):
            raise SystemExit(
                "mazepath did not compile. It needs GCC 16 or a clang with C23, and the headers of "
                "SQLite, libpng and libyaml (on Debian: libsqlite3-dev libpng-dev libyaml-dev). "
                "PNG=0 YAML=0 in the environment does without the last two."
            )
        binaries = {path.name: path.read_bytes() for path in Path(build).glob("mazepath.*")}
    return write_wheel(Path(wheel_directory), PLATFORM, binaries, {})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("`make dist` writes the source tarball")
