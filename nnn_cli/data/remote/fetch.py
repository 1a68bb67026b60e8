"""Getting a catalogue's file, checked, from the first place that has it."""

import gzip
import hashlib
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast
from urllib.parse import quote, urlsplit

import platformdirs

from nnn_cli import files
from nnn_cli.data import limits
from nnn_cli.data.catalogue import File
from nnn_cli.data.remote.download import Downloader, Unavailable
from nnn_cli.errors import InputError
from nnn_cli.observer import Observer

BUNDLED = Path(__file__).parents[1] / "bundled"
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError)


def cache_folder() -> Path:
    return files.expanded(os.environ.get("NNN_DATA") or platformdirs.user_cache_dir("nnn-cli"))


def _cached(file: File) -> Path:
    return cache_folder() / str(file.sha256)[:12] / file.name


def _digest(path: Path, *, packed: bool = False) -> str | None:
    try:
        with gzip.open(path) if packed else path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _bundled(file: File) -> Path | None:
    path = BUNDLED / f"{file.name}.gz"
    return path if _digest(path, packed=True) == file.sha256 else None


def whereabouts(file: File) -> str:
    """Where the file can be had without a download, if anywhere."""
    if file.path:
        return "local"
    if _cached(file).exists():
        return "cached"
    return "bundled" if _bundled(file) else ""


@dataclass(frozen=True)
class Fetched:
    path: Path
    origin: str
    failures: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Location:
    place: str | Path
    member: str = ""
    packed: bool = False

    def __str__(self) -> str:
        return f"{self.place}#{self.member}" if self.member else str(self.place)


class Fetcher:
    def __init__(self, mirror: str | None = None, observer: Observer | None = None) -> None:
        self.mirror = mirror or os.environ.get("NNN_MIRROR")
        self.downloader = Downloader(observer or Observer())
        if mirror and "://" not in mirror and not Path(mirror).is_dir():
            raise InputError(f"The mirror {mirror} is neither a folder nor a URL. Check the path.")

    def locate(self, file: File) -> Path:
        """A checked copy to read. Downloads only what is neither cached nor bundled."""
        bundled = _bundled(file) if file.url else None
        path = bundled or self.fetch(file).path
        if not file.member:
            return path
        unpacked = _cached(file).with_name(Path(file.member).name)
        try:
            with zipfile.ZipFile(path) as archive, files.replacing(unpacked) as out:
                _copy_hashing(_member(archive, file.member), out)
        except (Unavailable, *_DAMAGE) as error:
            raise InputError(f"Cannot unpack {path} ({error}). Mend its catalogue entry.") from None
        return unpacked

    def fetch(self, file: File) -> Fetched:
        """Try the cache, the mirror, each URL, then the bundled copy."""
        if file.path:
            if not file.path.is_file() or file.sha256 not in (None, _digest(file.path)):
                problem = "has another sha256 than" if file.path.is_file() else "is missing from"
                raise InputError(f"{file.path} {problem} its catalogue entry. Mend one of them.")
            return Fetched(file.path, "local file")
        target = _cached(file)
        if _digest(target) == file.sha256:
            return Fetched(target, "cache")
        failures = ["cache: corrupt, so replaced"] if target.exists() else []
        for source in self._sources(file):
            try:
                self._copy(source, target, str(file.sha256))
            except Unavailable as failure:
                place = source.place
                where = place if isinstance(place, Path) else urlsplit(place).netloc
                failures.append(f"{where}: {failure}")
                continue
            bundled = isinstance(source.place, Path) and source.place.parent == BUNDLED
            origin = "bundled copy" if bundled else str(source)
            return Fetched(target, origin, tuple(dict.fromkeys(failures)))
        raise InputError(
            f"Cannot get {PurePosixPath(file.folder, file.name)} "
            f"({'; '.join(dict.fromkeys(failures))}). Try again online, which goes on from this "
            "file, or put it in a folder and name that with NNN_MIRROR."
        )

    def _sources(self, file: File) -> Iterator[_Location]:
        for suffix in ("", ".gz") if self.mirror else ():
            name, mirror = str(PurePosixPath(file.folder, file.name + suffix)), str(self.mirror)
            if "://" in mirror:
                yield _Location(f"{mirror.rstrip('/')}/{quote(name)}", packed=bool(suffix))
            elif (Path(mirror) / name).is_file():
                yield _Location(Path(mirror) / name, packed=bool(suffix))
        for url in file.url:
            address, _, member = url.partition("#")
            yield _Location(address, member)
        if bundled := _bundled(file):
            yield _Location(bundled, packed=True)

    def _copy(self, source: _Location, target: Path, sha256: str) -> None:
        with files.replacing(target) as out, ExitStack() as stack:
            content: IO[bytes]
            if isinstance(source.place, Path):
                content = stack.enter_context(source.place.open("rb"))
            else:
                content = stack.enter_context(tempfile.TemporaryFile(dir=target.parent))
                is_gzip = source.packed or (target.suffix == ".gz" and not source.member)
                self.downloader.get(source.place, content, packed=is_gzip)
            try:
                if source.member:
                    content = _member(zipfile.ZipFile(content), source.member)
                elif source.packed:
                    content = cast(IO[bytes], gzip.GzipFile(fileobj=content, mode="rb"))
                found = _copy_hashing(content, out)
            except _DAMAGE:
                raise Unavailable("a damaged archive") from None
            if found != sha256:
                raise Unavailable(f"SHA-256 {found[:12]}… where {sha256[:12]}… is expected")


def _member(archive: zipfile.ZipFile, wanted: str) -> IO[bytes]:
    for name in archive.namelist():
        if name == wanted or name.endswith(f"/{wanted}"):
            return archive.open(name)
    raise Unavailable(f"the archive has no {wanted}")


def _copy_hashing(content: IO[bytes], out: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while piece := content.read(2**20):
        digest.update(piece)
        out.write(piece)
        if out.tell() > limits.UNPACKED_BYTES:
            raise Unavailable("larger than the limit on unpacked size")
    return digest.hexdigest()
