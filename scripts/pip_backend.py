"""The build backend (PEP 517) by which pip installs cudalint from its repository.

It compiles the source. With `--config-settings=wheel=WHERE` it hands pip that wheel instead, which
is how a pre-commit hook, whose repository pip always installs, avoids the compilation.
"""

from __future__ import annotations

import hashlib
import http.client
import io
import platform
import re
import subprocess
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path
from typing import NoReturn


class UnsupportedOperation(Exception):
    """Tells a front end to build the wheel straight from the source tree."""


def _refuse(cause: str) -> NoReturn:
    raise SystemExit(f"cudalint: {cause}")


def _compile_wheel(folder: Path) -> str:
    script = Path(__file__).with_name("build-wheel")
    built = subprocess.run(["bash", script, folder], stdout=subprocess.PIPE, text=True, check=False)
    if built.returncode != 0:
        _refuse("the build failed for the cause above")
    return Path(built.stdout.splitlines()[-1]).name


def _fetch_wheel(where: str, folder: Path) -> str:
    url = urllib.parse.urlsplit(Path(where).as_uri() if where.startswith("/") else where)
    if url.scheme not in ("file", "http", "https"):
        _refuse(f"name the wheel by an absolute path or a URL, not as '{where}'")
    name = Path(urllib.parse.unquote(url.path)).name
    if not re.fullmatch(rf"cudalint-.+_{platform.machine()}\.whl", name):
        _refuse(f"'{name}' is not the name of a wheel of cudalint for {platform.machine()}")
    try:
        with urllib.request.urlopen(url._replace(fragment="").geturl(), timeout=60) as response:
            content: bytes = response.read()
    except (OSError, http.client.HTTPException) as error:
        _refuse(f"cannot read {where}: {error}")
    digest = f"sha256={hashlib.sha256(content).hexdigest()}"
    if url.fragment and url.fragment.lower() != digest:
        _refuse(f"{name} has {digest}, not {url.fragment}")
    if not zipfile.is_zipfile(io.BytesIO(content)):
        _refuse(f"{where} is not a wheel")
    (folder / name).write_bytes(content)
    return name


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str | list[str]] | None = None,
    metadata_directory: str | None = None,
) -> str:
    if platform.system() != "Linux":
        _refuse(f"it runs only on Linux, not on {platform.system()}")
    settings = dict(config_settings or {})
    wheel = settings.pop("wheel", None)
    if settings:
        _refuse(f"the only setting is 'wheel', not '{min(settings)}'")
    if isinstance(wheel, list):
        _refuse("name only one wheel")
    folder = Path(wheel_directory).resolve()
    return _compile_wheel(folder) if wheel is None else _fetch_wheel(wheel, folder)


def build_sdist(
    sdist_directory: str, config_settings: dict[str, str | list[str]] | None = None
) -> str:
    raise UnsupportedOperation("cudalint has no source distribution; install it from git")
