"""A plan's models and data sets, looked up by the names that a study gives them."""

from collections import Counter
from collections.abc import Sequence

from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.study.published import PUBLISHED, Published


class Roster:
    """A *ref* names a model: `experiment/label`, `published/label`, or a unique label."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.study = plan, plan.study
        self.published = Published(self.study.published)
        self.datasets = list(plan.datasets) if self.study.experiments else self.published.datasets
        self._series = {series.name: series for series in plan.series}

    def is_published(self, ref: str) -> bool:
        return ref in self.published.labels

    def ours(self, refs: Sequence[str]) -> list[Series]:
        return [self.series(ref) for ref in refs if not self.is_published(ref)]

    def resolve(self, ref: str) -> str:
        """The full name of one model."""
        if ref in self._series or ref in self.published.labels:
            return ref
        found = [series.name for series in self.plan.series if series.label == ref]
        if len(found) > 1:
            raise InputError(f"Several experiments have {ref!r}. Write {found[0]!r}, say.")
        if found:
            return found[0]
        if not self.study.experiments and f"{PUBLISHED}/{ref}" in self.published.labels:
            return f"{PUBLISHED}/{ref}"
        names = [*self._series, *self.published.labels]
        short = [] if "/" in ref else [self.label(name) for name in self.expand([])]
        raise unknown("model", ref, [*short, *names])

    def series(self, ref: str) -> Series:
        name = self.resolve(ref)
        if name not in self._series:
            raise InputError(f"{ref!r} has only published means. Name one of the study's models.")
        return self._series[name]

    def expand(self, refs: Sequence[str], *, all_sizes: bool = False) -> list[str]:
        """An experiment's name stands for its models, and no name at all for every model.

        Of a learning curve only the largest training size is meant, unless `all_sizes`.
        """
        found: list[str] = []
        for ref in refs or self.study.experiments or [PUBLISHED]:
            members = [series for series in self.plan.series if series.experiment == ref]
            if members:
                largest = max(series.train_size or 1 for series in members)
                found += [s.name for s in members if all_sizes or (s.train_size or 1) == largest]
            elif ref == PUBLISHED:
                found += self.published.labels
            else:
                found.append(self.resolve(ref))
        return list(dict.fromkeys(found))

    def bare_label(self, ref: str) -> str:
        """For a place that says in some other way which models are published."""
        name = self.resolve(ref)
        return self._series[name].label if name in self._series else name.partition("/")[2]

    def label(self, ref: str) -> str:
        label = self.bare_label(ref)
        beside_ours = self.study.experiments and self.is_published(self.resolve(ref))
        return f"{label} {PUBLISHED}" if beside_ours else label

    def labels(self, refs: Sequence[str]) -> dict[str, str]:
        """Short where that tells them apart."""
        short = {ref: self.label(ref) for ref in refs}
        ours = self.ours(refs)
        if all(series.train_size == 1 and not series.point for series in ours):
            short.update((series.name, series.base) for series in ours if series.name in short)
        uses = Counter(short.values())
        return {ref: label if uses[label] == 1 else ref for ref, label in short.items()}

    def baseline(self, refs: Sequence[str]) -> str | None:
        """The study's baseline, if it is one of `refs`."""
        for ref in refs:
            names = [ref, self.label(ref), *(series.base for series in self.ours([ref]))]
            if self.study.baseline in names:
                return ref
        return None

    def _named_sets(self, names: Sequence[str], known: list[str]) -> list[str]:
        """`published` stands for every data set that has published figures."""
        folded, groups = {name.casefold(): name for name in known}, self.plan.groups
        chosen = [] if names else known
        for name in names:
            if name in groups or name in known:
                chosen += [member for member in groups.get(name, [name]) if member in known]
            elif name.casefold() in folded:
                chosen.append(folded[name.casefold()])
            elif name in self.published.datasets:
                chosen.append(name)
            elif name == PUBLISHED:
                chosen += [folded.get(row.casefold(), row) for row in self.published.datasets]
            elif not self.plan.quick:
                raise unknown("data set or group", name, [*groups, *known])
        return list(dict.fromkeys(chosen))

    def sets(self, names: Sequence[str], refs: Sequence[str]) -> list[str]:
        """The named data sets and groups (default: all) that any of our `refs` ran on."""
        chosen, ours = self._named_sets(names, self.datasets), self.ours(refs)
        return [name for name in chosen if not ours or any(name in one.keys for one in ours)]

    def skipped(self, names: Sequence[str], refs: Sequence[str]) -> list[str]:
        """Those on which all of `refs` would also have been compared, but for `--quick`."""
        by_experiment, ours = self.plan.skipped, self.ours(refs)
        skipped = [name for left_out in by_experiment.values() for name in left_out]
        if not (skipped and (ours or PUBLISHED not in names)):
            return []
        return [
            name
            for name in self._named_sets(names, skipped)
            if name in skipped and all(name in by_experiment[one.experiment] for one in ours)
        ]

    def files_of(self, dataset: str) -> list[str]:
        """The data set, and any file of test rows that was given with it."""
        ran = {series.experiment for series in self.plan.series if dataset in series.keys}
        return [dataset, *sorted({self.study.experiments[name].test or "" for name in ran} - {""})]

    def tested_on(self, dataset: str) -> str:
        """The name of the rows that its figures come from."""
        ran = {series.experiment for series in self.plan.series if dataset in series.keys}
        setups = [self.study.experiments[name] for name in ran]
        is_split_anew = any(one.folds or one.holdout or one.splits for one in setups)
        files = self.files_of(dataset)
        return " and ".join(files) if is_split_anew else files[-1]

    def leaves_one_out(self, ref: str, dataset: str) -> bool:
        return not self.is_published(ref) and self.series(ref).leaves_one_out(dataset)

    def tests_single_rows(self, ref: str, dataset: str) -> bool:
        """Its folds are then too small to be scored alone."""
        return self.leaves_one_out(ref, dataset) and not self.series(ref).designs[dataset].grouped
