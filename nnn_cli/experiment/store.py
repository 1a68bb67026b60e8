"""The SQLite file that keeps every finished fit and every command's resolved study."""

import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment import format1
from nnn_cli.experiment.job import Outcome
from nnn_cli.experiment.packing import Packed, unpack
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.record import Failure, Fit
from nnn_cli.files import cannot_write

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS fits (key TEXT PRIMARY KEY, facts TEXT NOT NULL, arrays BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS failures (key TEXT PRIMARY KEY, message TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS studies (id INTEGER PRIMARY KEY, name TEXT NOT NULL, plan TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Store:
    """Each write is a transaction of its own, so a killed command loses no finished fit.

    The rollback journal is kept, rather than WAL, because it also works on network disks.
    """

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.path = folder / "store.sqlite"
        if create:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise cannot_write(folder, error) from None
        elif not self.path.is_file():
            raise InputError(f"{folder} holds no results. Run `nnn compare`, or pass --results.")
        with self._explained():
            self._db = sqlite3.connect(self.path, timeout=120, isolation_level=None)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise InputError(f"{self.path} was written by a later nnn. Upgrade to open it.")
            if version == 0:
                self._db.executescript(_SCHEMA)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise InputError(
                f"Cannot use {self.path}: {error}. Make room or allow writing, or choose another "
                "folder with --results. Finished fits are kept; the same command resumes."
            ) from None
        except (sqlite3.DatabaseError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(
                f"{self.path} is not a usable store ({error}). Move it away, or pass --results."
            ) from None

    def _ask(self, statement: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(statement, values).fetchall()

    def lacking(self, keys: Iterable[str]) -> set[str]:
        return set(keys) - {key for (key,) in self._ask("SELECT key FROM fits")}

    def put(self, key: str, outcome: Outcome) -> None:
        if isinstance(outcome, str):
            self._ask("INSERT OR REPLACE INTO failures VALUES (?, ?)", key, outcome)
        else:
            self._ask("INSERT OR IGNORE INTO fits VALUES (?, ?, ?)", key, *outcome)

    def get(self, key: str, arrays: tuple[str, ...] | None = None) -> Fit | str:
        """The fit, with all its arrays or the named ones; or why there is none."""
        for facts, packed in self._ask("SELECT facts, arrays FROM fits WHERE key = ?", key):
            with self._explained():
                return (format1.read_fit if packed[:2] == b"PK" else unpack)(Packed(facts, packed))
        failed = self._ask("SELECT message FROM failures WHERE key = ?", key)
        return str(failed[0][0]) if failed else "Not fitted yet; run the study again to resume."

    def read(self, key: str) -> Fit | Failure:
        found = self.get(key)
        return Failure(found) if isinstance(found, str) else found

    def plan(self, name: str | None) -> Plan:
        """The latest study of that name, or the latest of all."""
        if not (names := self.names()):
            raise InputError(f"{self.path.parent} holds no study yet. Run `nnn compare` first.")
        if name is not None and name not in names:
            raise unknown("stored study", name, names)
        return format1.read_plan(self.latest_plan(name or names[0]))

    def put_plan(self, name: str, plan: str) -> None:
        self._ask("INSERT INTO studies (name, plan) VALUES (?, ?)", name, plan)
        same = "name = ? AND plan = ? AND id < last_insert_rowid()"
        self._ask(f"DELETE FROM studies WHERE {same}", name, plan)

    def names(self) -> list[str]:
        """Of the stored studies, the latest first."""
        return [n for (n,) in self._ask("SELECT name FROM studies GROUP BY 1 ORDER BY -max(id)")]

    def latest_plan(self, name: str) -> str:
        query = "SELECT plan FROM studies WHERE name = ? ORDER BY -id LIMIT 1"
        return str(self._ask(query, name)[0][0])
