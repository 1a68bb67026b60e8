"""Verdicts, set out so that each claim stands once."""

from collections.abc import Sequence

from nnn_cli.analysis.inference.decision import Verdict
from nnn_cli.report.document import Cell, Table, word


def by_claim(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    """Those with the same text go together, as long as each has a basis of its own."""
    claims: list[list[Verdict]] = []
    for verdict in verdicts:
        for claim in claims if verdict.basis else ():
            if all(
                one.claim == verdict.claim and one.basis not in ("", verdict.basis) for one in claim
            ):
                claim.append(verdict)
                break
        else:
            claims.append([verdict])
    return claims


def heading_of(basis: str) -> str:
    return basis[:1].upper() + basis[1:]


def side_by_side(verdicts: Sequence[Verdict]) -> Table:
    """A row for each claim, and a column for each basis."""
    bases, rows = list(dict.fromkeys(verdict.basis for verdict in verdicts)), []
    for claim in by_claim(verdicts):
        outcomes = {one.basis: one.outcome for one in claim}
        rows.append([word(claim[0].claim), *(word(outcomes.get(basis, "")) for basis in bases)])
    return Table("", ["Claim", *(heading_of(basis) or "Verdict" for basis in bases)], rows)


def with_evidence(verdicts: Sequence[Verdict]) -> Table:
    """A row for each verdict. Only the first of a claim's rows states it."""
    rows = [
        [
            word("" if place else one.claim),
            word(heading_of(one.basis)),
            Cell(one.outcome, best=True, number=False),
            word(one.evidence),
        ]
        for claim in by_claim(verdicts)
        for place, one in enumerate(claim)
    ]
    return Table(
        "Verdicts", ["Claim", "Reading", "Verdict", "Evidence"], rows
    ).without_empty_columns()
