"""The claims, tables and plots of a study file, checked against the kinds that there are."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from nnn_cli.analysis.claims import league as league_claims
from nnn_cli.analysis.claims import sizes as claims
from nnn_cli.analysis.claims.differences import Differences
from nnn_cli.analysis.measures.registry import known_measure
from nnn_cli.errors import InputError
from nnn_cli.report.plots import diagnostics as inside_plots
from nnn_cli.report.plots import pairs as pair_plots
from nnn_cli.report.plots import probabilities as probability_plots
from nnn_cli.report.plots import scores as score_plots
from nnn_cli.report.tables import classes, contrasts, league, measures, scores, tests
from nnn_cli.report.tables import diagnostics as insides
from nnn_cli.schema import Record, checked
from nnn_cli.study.study import Study

ClaimKind = Annotated[
    claims.Wins
    | claims.NotSignificant
    | claims.Close
    | claims.Ratio
    | claims.Correlated
    | claims.Reaches
    | claims.BestNear
    | claims.SameSpeedup
    | league_claims.Stands
    | league_claims.Places
    | Differences,
    Field(discriminator="kind"),
]
TableKind = Annotated[
    scores.ScoreTable
    | measures.MeasureTable
    | measures.TotalTable
    | measures.LearningCurveTable
    | classes.RecallTable
    | classes.ConfusionTable
    | insides.AttributeTable
    | insides.ChoiceTable
    | insides.ComponentTable
    | tests.PairTable
    | tests.BayesTable
    | tests.SetTestTable
    | tests.RankTable
    | contrasts.ContrastTable
    | contrasts.PrintedTable
    | league.LeagueTable
    | league.EmptyCellTable
    | league.AgreementTable,
    Field(discriminator="kind"),
]
PlotKind = Annotated[
    score_plots.ScorePlot
    | score_plots.GridPlot
    | score_plots.LearningCurvePlot
    | pair_plots.ScatterPlot
    | pair_plots.RankPlot
    | pair_plots.SimplexPlot
    | probability_plots.ProbabilityPlot
    | inside_plots.ConvergencePlot
    | inside_plots.AttributePlot
    | inside_plots.ConditioningPlot,
    Field(discriminator="kind"),
]
PARTS = ("claims", "tables", "plots")


class Contents(Record):
    claims: list[ClaimKind] = Field(default_factory=list)
    tables: list[TableKind] = Field(default_factory=list)
    plots: list[PlotKind] = Field(default_factory=list)

    def measures(self) -> list[str]:
        """Every measure that a part names."""
        named = []
        for part in (*self.claims, *self.tables, *self.plots):
            named += part.measures()
        return list(dict.fromkeys(named))


def _with_metric(parts: object, metric: str) -> object:
    if not isinstance(parts, list):
        return parts
    return [{"metric": metric} | part if isinstance(part, dict) else part for part in parts]


def parts_of(given: Mapping[str, object], metric: str) -> Contents:
    """From a study's keys. A part that names no measure gets `metric`."""
    return checked(Contents, {key: _with_metric(given.get(key, []), metric) for key in PARTS})


def contents(study: Study, source: object = None) -> Contents:
    given = {"claims": study.claims, "tables": study.tables, "plots": study.plots}
    if not study.tables:
        given["tables"] = [{"kind": "scores"}]
    try:
        return parts_of(given, known_measure(study.metric))
    except InputError as error:
        raise with_source(error, source) from None


def with_source(error: InputError, source: object) -> InputError:
    """Each line of the message is a mistake, and each begins with where it is."""
    if source is None:
        return error
    return InputError("\n".join(f"{source}: {line}" for line in str(error).splitlines()))
