"""The store's SQLite file: its tables, its format version, and its errors in plain words."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nnn_cli.errors import InputError
from nnn_cli.files import cannot_write, is_file

STORE_NAME = "store.sqlite"
FORMAT = 5
# The statements that lead to each format from the one before.
_MIGRATIONS = {
    1: (
        "CREATE TABLE fits (key TEXT PRIMARY KEY, facts TEXT NOT NULL, arrays BLOB NOT NULL)",
        "CREATE TABLE failures (key TEXT PRIMARY KEY, message TEXT NOT NULL)",
        "CREATE TABLE studies (id INTEGER PRIMARY KEY, name TEXT NOT NULL, plan TEXT NOT NULL)",
    ),
    2: (
        "ALTER TABLE fits ADD COLUMN checksum INTEGER",  # rows of format 1 have none
        "ALTER TABLE failures ADD COLUMN timed_out INTEGER",
        "ALTER TABLE studies ADD COLUMN checksum INTEGER",
        "ALTER TABLE studies ADD COLUMN time TEXT",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, json TEXT NOT NULL, checksum INTEGER NOT NULL)",
    ),
    3: (),  # fits keep 64 bits of a probability, and decision values
    4: (),  # fits keep their processor, and the time of prediction
    5: (),  # a plan has keys that earlier releases would refuse
}
_NOT_WRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_NOT_DAMAGE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY)
StoredRow = dict[str, Any]


class ReadOnly(InputError):
    """The store cannot be written, which matters only if there is something to fit."""


def checksum(*values: str | bytes) -> int:
    """SQLite itself does not notice a changed byte inside a value."""
    found = 0
    for value in values:
        found = zlib.crc32(value.encode() if isinstance(value, str) else value, found)
    return found


class Database:
    """Reading creates and changes nothing. The first write creates or migrates the file.

    Each write is a transaction of its own, so a killed command loses no finished fit. The rollback
    journal is kept, rather than WAL, which no network disk supports. A file that need not
    be `durable` is written without waiting for the disk, which can take longer than a small fit.
    """

    def __init__(self, path: Path, *, durable: bool = True) -> None:
        self.path, self._durable = path, durable
        self.version = 0
        self._connection: sqlite3.Connection | None = None
        if is_file(path):
            self._connect()

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def read(self, query: str, *values: object, since: int = 1) -> list[StoredRow]:
        """`since` is the format that brought the table."""
        if self.version < since:
            return []
        with self._explained():
            cursor = self._connect().execute(query, values)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        connection = self._connect()
        with self._explained(), connection:
            connection.execute("BEGIN IMMEDIATE")
            if self.version < FORMAT:
                self._migrate(connection)
            yield connection
        self.version = FORMAT

    def compact(self) -> None:
        with self._explained():
            self._connect().execute("VACUUM")

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise cannot_write(self.path.parent, error) from None
            with self._explained():
                self._connection = sqlite3.connect(self.path, timeout=120, isolation_level=None)
                self._connection.text_factory = lambda raw: raw.decode(errors="replace")
                self.version = self._stored_version(self._connection)
                if not self._durable:
                    self._connection.execute("PRAGMA synchronous = OFF")
        return self._connection

    def _stored_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if not 0 <= version <= FORMAT:
            raise InputError(f"{self.path} was written by a later nnn. Upgrade to open it.")
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """Another command may have done it meanwhile, so the version is read again."""
        for version in range(self._stored_version(connection) + 1, FORMAT + 1):
            for statement in _MIGRATIONS[version]:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_IOERR:
                raise InputError(
                    f"Cannot use {self.path}: {error}. Its disk may be full, or may lack file "
                    "locks, as some network disks do. Put --results on a local disk with room. "
                    "Finished fits are kept."
                ) from None
            if code in _NOT_WRITABLE + _NOT_DAMAGE:
                raise (ReadOnly if code in _NOT_WRITABLE else InputError)(
                    f"Cannot use {self.path}: {error}. Make room or allow writing, or choose "
                    "another folder with --results. Finished fits are kept; the same command "
                    "resumes."
                ) from None
            raise InputError(
                f"{self.path} is not a usable store ({error}). Move it away, or pass --results."
            ) from None
