"""Fetches the npm and Debian sources, once, into a cache folder."""

import os
import re
import subprocess
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nomen-build"


def npm_package(name: str, version: str) -> Path:
    """The package's tarball."""
    archive = CACHE / f"{name}-{version}.tgz"
    if not archive.exists():
        _run("npm", "pack", "--silent", f"{name}@{version}")
    return archive


def debian_package(name: str, version: str) -> Path:
    """The folder of the unpacked package."""
    folder = CACHE / f"{name}-{version}"
    if not folder.exists():
        _run("apt-get", "download", f"{name}={version}")
        _run("dpkg-deb", "--extract", f"{name}_{version}_all.deb", folder.name)
    return folder


def debian_source(name: str, version: str) -> Path:
    """The upstream tarball of a source package."""
    archive = CACHE / f"{name}_{version.rpartition('-')[0]}.orig.tar.gz"
    if not archive.exists():
        options = _private_source_index()
        _run("apt-get", *options, "update")
        _run("apt-get", *options, "source", "--download-only", f"{name}={version}")
    return archive


def _private_source_index() -> list[str]:
    """Options that give apt the system's Debian mirrors as deb-src, without touching the system's settings."""
    folder = CACHE / "apt"
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    for path in (Path("/etc/apt/sources.list"), Path("/etc/apt/sources.list.d/debian.sources")):
        if path.exists():
            (folder / path.name).write_text(re.sub(r"(?m)^(Types: )?deb(?=\s)", r"\1deb-src", path.read_text()))
    settings = {"Etc::sourcelist": os.devnull, "Etc::sourceparts": folder, "State::lists": folder / "lists"}
    return [f"-oDir::{key}={value}" for key, value in {**settings, "Cache": folder}.items()]


def _run(*command: str) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    subprocess.run(command, cwd=CACHE, check=True)
