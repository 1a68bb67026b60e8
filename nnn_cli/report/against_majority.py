"""What the answer says of the model that always gives the commonest class."""

from typing import NamedTuple

import numpy as np

from nnn_cli.analysis.inference.decision import Decision, Finding
from nnn_cli.analysis.inference.families import shown_on
from nnn_cli.analysis.inference.significance import show_p
from nnn_cli.analysis.results import Results
from nnn_cli.errors import in_prose


class AgainstMajority(NamedTuple):
    """Sentences, by whom they show to beat it. With any, no other sentence need name `ref`."""

    ref: str = ""
    of_none: tuple[str, ...] = ()
    of_best: tuple[str, ...] = ()
    of_others: tuple[str, ...] = ()


def _strength(decision: Decision) -> str:
    if decision.chances:
        return f"probability {decision.chances.better:.3f}"
    shown = show_p(decision.p)
    return f"p {shown[0]} {shown[1:]}" if shown[0] in "<>" else f"p = {shown}"


def _its_answer(results: Results, majority: str, dataset: str) -> tuple[str, tuple[str, ...]]:
    """In words, with a further sentence if the test rows would have chosen another."""
    runs, classes = results.fits(majority, dataset), results.plan.datasets[dataset].classes
    given, *others = np.unique([fit.predicted[0] for run in runs for fit in run])
    if others:
        return "giving the commonest answer of the training rows", ()
    tested = results.scores(majority, dataset).class_rows
    if tested[given] == tested.max():
        return f'always giving the commonest answer, "{classes[given]}"', ()
    commonest, share = classes[int(tested.argmax())], tested.max() / tested.sum()
    return (
        f'always giving the commonest answer of the training rows, "{classes[given]}"',
        (f'In the test rows "{commonest}" is the commonest, with {share:.1%}.',),
    )


def against_majority(
    results: Results, refs: list[str], dataset: str, metric: str, best: str, *, is_named: bool
) -> AgainstMajority:
    """`is_named` says that the sentence before names the `best` alone."""
    majority = next((series.name for series in results.ours(refs) if series.is_majority), "")
    against = {
        other: test.led_by(other).decision
        for test in shown_on(results, refs, dataset, metric)
        for other in test.pair
        if majority in test.pair and other != majority and not test.decision.doubt
    }
    if not (against and results.measure(metric).formula):  # to be quicker than it means nothing
        return AgainstMajority()
    answer, shift = _its_answer(results, majority, dataset)
    labels, all_were_tested = results.labels(refs), len(against) == len(refs) - 1
    winners = [ref for ref, decision in against.items() if decision.finding is Finding.BETTER]
    if best in winners:
        sentence = (
            f"{'It' if is_named else labels[best]} beats {answer} ({_strength(against[best])})."
        )
        return AgainstMajority(majority, of_best=(sentence,), of_others=shift)
    if winners:
        who = ("Only " if all_were_tested else "") + in_prose([labels[ref] for ref in winners])
        sentence = f"{who} {'is' if len(winners) == 1 else 'are'} shown to beat {answer}."
        return AgainstMajority(majority, of_others=(sentence, *shift))
    if all_were_tested:
        return AgainstMajority(majority, (f"No model is shown to beat {answer}.",), of_others=shift)
    return AgainstMajority()
