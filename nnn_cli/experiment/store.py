"""Every finished fit and every command's resolved study, kept in `store.sqlite`."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment import format1
from nnn_cli.experiment.database import STORE_NAME, Database, StoredRow, checksum
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.key import parts_of
from nnn_cli.experiment.packing import PackedFit, pack, unpack
from nnn_cli.experiment.plan import Plan
from nnn_cli.schema import Record
from nnn_cli.study.moved import in_this_copy

Note = TypeVar("Note", bound=Record)


@dataclass(frozen=True)
class StoredStudy:
    number: int
    name: str
    time: str  # when it was last run; format 1 did not record that


class Store:
    def __init__(self, folder: Path, *, create: bool = True, durable: bool = True) -> None:
        self.path = folder / STORE_NAME
        if not (create or self.path.is_file()):
            raise InputError(f"{folder} holds no results. Run `nnn compare`, or pass --results.")
        self._database = Database(self.path, durable=durable)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    # Fits

    def fit_keys(self) -> set[str]:
        return {str(row["key"]) for row in self._database.read("SELECT key FROM fits")}

    def lacking(self, keys: Iterable[str]) -> set[str]:
        return set(keys) - self.fit_keys()

    def is_intact(self, key: str) -> bool:
        rows = self._database.read("SELECT * FROM fits WHERE key = ?", key)
        return bool(rows) and _is_intact(rows[0], "key", "facts", "arrays")

    def read(self, key: str) -> Fit | Failure:
        for row in self._database.read("SELECT * FROM fits WHERE key = ?", key):
            packed = PackedFit(row["facts"], row["arrays"])
            if _is_intact(row, "key", "facts", "arrays"):
                return unpack(packed)
            if row.get("checksum") is None and (old := format1.read_fit(packed)):
                return old
            raise self._damaged("fit", "Run its study again, and it is fitted anew.")
        for row in self._database.read("SELECT * FROM failures WHERE key = ?", key):
            return Failure(str(row["message"]), bool(row.get("timed_out")))
        return Failure("Not fitted yet; run the study again to resume.")

    def put(self, outcomes: Mapping[str, Fit | PackedFit | Failure]) -> None:
        """All in one transaction."""
        with self._database.transaction() as database:
            for key, outcome in outcomes.items():
                if isinstance(outcome, Failure):
                    message = outcome.message.encode(errors="replace").decode()
                    row = (key, message, outcome.timed_out)
                    database.execute("REPLACE INTO failures VALUES (?, ?, ?)", row)
                else:
                    packed = pack(outcome) if isinstance(outcome, Fit) else outcome
                    values = (key, *packed, checksum(key, *packed))
                    database.execute("REPLACE INTO fits VALUES (?, ?, ?, ?)", values)

    def forget(self, keys: Iterable[str]) -> None:
        with self._database.transaction() as database:
            rows = [(key,) for key in keys]
            database.executemany("DELETE FROM fits WHERE key = ?", rows)
            database.executemany("DELETE FROM failures WHERE key = ?", rows)

    # Notes: records that save work, and whose loss only means doing it again

    def note(self, kind: type[Note], key: str) -> Note | None:
        for row in self._database.read("SELECT * FROM notes WHERE key = ?", key, since=2):
            if _is_intact(row, "key", "json"):
                return kind.model_validate(json.loads(row["json"]))
        return None

    def put_notes(self, notes: Mapping[str, Record]) -> None:
        if not notes:
            return
        with self._database.transaction() as database:
            for key, note in notes.items():
                text = json.dumps(note.model_dump())
                row = (key, text, checksum(key, text))
                database.execute("REPLACE INTO notes VALUES (?, ?, ?)", row)

    # Studies

    def studies(self) -> list[StoredStudy]:
        """The latest first."""
        time = "time" if self._database.version > 1 else "NULL"
        rows = self._database.read(f"SELECT id, name, {time} AS time FROM studies")
        found = [StoredStudy(row["id"], str(row["name"]), str(row["time"] or "")) for row in rows]
        return sorted(found, key=lambda study: (study.time, study.number), reverse=True)

    def find(self, name: str | None) -> list[StoredStudy]:
        """The studies of that name or the one of that number, or else all; the latest first."""
        if not (studies := self.studies()):
            raise InputError(f"{self.path.parent} holds no study yet. Run `nnn compare` first.")
        if name is None:
            return studies
        named = [study for study in studies if study.name == name]
        if found := named or [study for study in studies if str(study.number) == name]:
            return found
        error = unknown("stored study", name, (study.name for study in studies))
        raise InputError(f"{error} `nnn store list` gives their numbers.")

    def plan(self, name: str | None) -> Plan:
        plan = self.plan_of(self.find(name)[0])
        return plan.model_copy(update={"study": in_this_copy(plan.study, self.path.parent)})

    def plan_of(self, study: StoredStudy) -> Plan:
        for row in self._database.read("SELECT * FROM studies WHERE id = ?", study.number):
            if _is_intact(row, "name", "plan"):
                return _read_plan(json.loads(row["plan"]))
            if row.get("checksum") is None and (old := format1.read_plan(row["plan"])):
                return old
        raise self._damaged("study", f"Run it again, or `nnn store remove {study.number}`.")

    def put_plan(self, name: str, plan: Plan, replacing: Plan | None = None) -> None:
        """A study that is run again keeps its number."""
        text, now = _as_json(plan), datetime.now(UTC).isoformat()
        with self._database.transaction() as database:
            same = "SELECT id FROM studies WHERE name = ? AND plan = ?"
            numbers = database.execute(same, (name, text)).fetchall()
            if replacing:
                numbers += database.execute(same, (name, _as_json(replacing))).fetchall()
            database.executemany("DELETE FROM studies WHERE id = ?", numbers)
            row = (numbers[0][0] if numbers else None, name, text, checksum(name, text), now)
            database.execute("INSERT INTO studies VALUES (?, ?, ?, ?, ?)", row)

    def remove(self, studies: Iterable[StoredStudy]) -> None:
        with self._database.transaction() as database:
            numbers = [(study.number,) for study in studies]
            database.executemany("DELETE FROM studies WHERE id = ?", numbers)

    def merge(self, other: "Store") -> tuple[int, int]:
        """Add the fits and studies that are lacking here, in one transaction. Returns how many."""
        n_fits = n_studies = 0
        with self._database.transaction() as database:
            for key in sorted(other.fit_keys()):
                if (row := other._sound_fit(key)) is None:
                    continue
                if self._sound_fit(key):
                    self._check_alike(key, other)
                else:
                    values = key, row["facts"], row["arrays"], row.get("checksum")
                    database.execute("REPLACE INTO fits VALUES (?, ?, ?, ?)", values)
                    n_fits += 1
            for row in other._database.read("SELECT * FROM failures"):
                failure = row["key"], row["message"], row.get("timed_out")
                database.execute("INSERT OR IGNORE INTO failures VALUES (?, ?, ?)", failure)
            for row in other._database.read("SELECT * FROM notes", since=2):
                database.execute("INSERT OR IGNORE INTO notes VALUES (:key, :json, :checksum)", row)
            for row in other._database.read("SELECT * FROM studies ORDER BY id"):
                same = "SELECT id FROM studies WHERE name = :name AND plan = :plan"
                if not database.execute(same, row).fetchall():
                    study = row["name"], row["plan"], row.get("checksum"), row.get("time")
                    database.execute("INSERT INTO studies VALUES (NULL, ?, ?, ?, ?)", study)
                    n_studies += 1
        return n_fits, n_studies

    def _check_alike(self, key: str, other: "Store") -> None:
        ours, theirs = self.read(key), other.read(key)
        if isinstance(ours, Failure) or isinstance(theirs, Failure):
            return
        if (ours.predicted != theirs.predicted).any():
            here, there = ((fit.predicted == fit.truth).mean() for fit in (ours, theirs))
            raise InputError(
                f"Nothing was merged: the stores differ on the same fit, with an accuracy of "
                f"{here:.1%} here and {there:.1%} in {other.path.parent}. The model may have read "
                "something that changed. Run its study with --refit in the store that is stale."
            )

    def _sound_fit(self, key: str) -> StoredRow | None:
        """Format 1 has no checksums."""
        for row in self._database.read("SELECT * FROM fits WHERE key = ?", key):
            if row.get("checksum") is None or _is_intact(row, "key", "facts", "arrays"):
                return row
        return None

    def prune(self) -> int:
        """Delete the fits that no stored study uses, and return how many."""
        stored = self.fit_keys()  # first, since a running study stores its plan before its fits
        used = {key for study in self.studies() for key in self.plan_of(study).all_keys()}
        # An unfinished study knows its fits only by their jobs.
        unused = [key for key in stored - used if parts_of(key)[0] not in used]
        self.forget(unused)
        self._database.compact()
        return len(unused)

    def _damaged(self, what: str, cure: str) -> InputError:
        return InputError(f"A {what} in {self.path} is damaged. {cure}")


def _is_intact(row: StoredRow, *columns: str) -> bool:
    values = [row.get(column) for column in columns]
    texts = [value for value in values if isinstance(value, str | bytes)]
    return len(texts) == len(values) and row.get("checksum") == checksum(*texts)


def _read_plan(content: dict[str, Any]) -> Plan:
    try:
        return Plan.model_validate(content)
    except ValueError:  # format 2 stored `guests` unchecked, and no report depends on them
        return Plan.model_validate(content | {"study": content["study"] | {"guests": None}})


def _as_json(plan: Plan) -> str:
    """pydantic's own writer refuses a file name that is not UTF-8."""
    return json.dumps(plan.model_dump(), default=str)
