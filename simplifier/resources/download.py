"""Fetch a file or a conda package, and check that it is the one that was pinned."""

import asyncio
import hashlib
from pathlib import Path
from typing import BinaryIO

from simplifier.messages import UserError

_TIMEOUT_SECONDS = (15, 60)  # to connect, and between two pieces of the answer


def download(url: str, out: BinaryIO, sha256: str | None = None) -> None:
    import requests
    from tqdm import tqdm

    digest = hashlib.sha256()
    try:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            length = response.headers.get("Content-Length", "")
            total = int(length) if length.isdecimal() else None
            name = url.rpartition("/")[2]
            with tqdm(desc=name, total=total, unit="B", unit_scale=True, delay=1) as progress:
                for chunk in response.iter_content(1 << 16):
                    out.write(chunk)
                    digest.update(chunk)
                    progress.update(len(chunk))
    except requests.RequestException as error:
        answer = error.response
        reason = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
        raise _failed(url, reason) from error
    if sha256 not in (None, digest.hexdigest()):
        raise UserError(
            "The file at %(url)s is not the expected one (its SHA-256 differs), so it was refused.",
            url=url,
        )


def unpack_conda_package(channel: str, spec: str, sha256: str, folder: Path) -> None:
    """Unpack one platform-independent package into `folder`, without its dependencies."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        found = await Gateway().query([channel], ["noarch"], [spec], recursive=False)
        pinned = bytes.fromhex(sha256)
        urls = [record.url for records in found for record in records if record.sha256 == pinned]
        if not urls:
            raise LookupError(f"SHA-256 {sha256}: not found")
        await download_and_extract(Client(), urls[0], folder, pinned)

    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors share no narrower base class
        raise _failed(f"{channel}::{spec}", str(error)) from error


def _failed(url: str, reason: str) -> UserError:
    return UserError(
        "%(url)s could not be downloaded (%(reason)s). Check the connection and try again, "
        "or get the file another way and load it from your computer.",
        url=url,
        reason=reason,
    )
