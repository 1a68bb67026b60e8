"""What the fits that were read say of themselves: their code, their dates and their warnings."""

import re
from dataclasses import dataclass, field

from nnn_cli.experiment.fit import Fit, FitWarning
from nnn_cli.files import without_folders_of_machine


@dataclass
class WarningKind:
    example: FitWarning
    models: set[str] = field(default_factory=set)
    fits: set[str] = field(default_factory=set)


@dataclass
class Ledger:
    software: list[dict[str, str]] = field(default_factory=list)
    packages: dict[str, set[str]] = field(default_factory=dict)  # the versions of each
    code: dict[str, set[str]] = field(default_factory=dict)  # the digests of each
    processors: set[str] = field(default_factory=set)
    instructions: set[str] = field(default_factory=set)
    dates: set[str] = field(default_factory=set)
    warnings: dict[tuple[str, str], WarningKind] = field(default_factory=dict)
    is_rounded: bool = False  # some probabilities were stored in 32 bits

    def enter(self, key: str, model: str, fit: Fit) -> None:
        provenance = fit.provenance
        self.is_rounded |= fit.probabilities is not None and fit.probabilities.itemsize < 8
        if provenance.software not in self.software:
            self.software.append(provenance.software)
        for name, version in provenance.packages.items():
            self.packages.setdefault(name, set()).add(version)
        for name, digest in provenance.code.items():
            self.code.setdefault(without_folders_of_machine(name), set()).add(digest)
        if provenance.processor and fit.seconds is not None:
            self.processors.add(provenance.processor)
            self.instructions.add(provenance.instructions)
        self.dates.add(provenance.time[:10])
        for warning in fit.warnings:
            # Messages that differ only in their numbers are of one kind.
            wording = re.sub(r"[\d\W]+", " ", re.sub(r"(?<=\d)e(?=[-+]?\d)", "", warning.message))
            kind = self.warnings.setdefault((warning.category, wording[:60]), WarningKind(warning))
            kind.models.add(model)
            kind.fits.add(key)
