"""A whole report as one record, for JSON."""

from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Document, Table
from nnn_cli.report.result_rows import result_rows
from nnn_cli.schema import JsonObject

TESTS_VERSION = 5  # raised when the same fits give other tests or intervals


def table_record(table: Table) -> JsonObject:
    return {
        "name": table.name,
        "title": table.title,
        "headings": table.full_headings(),
        "rows": [[cell.shown for cell in row] for row in table.rows],
        "footer": [[cell.shown for cell in row] for row in table.footer],
        "notes": table.all_notes,
    }


def _provenance(results: Results) -> JsonObject:
    ledger = results.ledger
    code = {name: sorted(digests) for name, digests in sorted(ledger.code.items())}
    for name, measure in results.measures.items():
        if isinstance(measure.formula, OwnFormula):
            code[name] = [measure.formula.digest]
    return {
        "software": ledger.software,
        "packages": {name: sorted(versions) for name, versions in sorted(ledger.packages.items())},
        "code": code,
        "data": {name: facts.digest for name, facts in results.plan.datasets.items()},
        "processors": sorted(ledger.processors),
        "dates": sorted(ledger.dates),
    }


def as_record(results: Results, document: Document) -> JsonObject:
    recodings = [facts.caveat for facts in results.plan.datasets.values() if facts.caveat]
    return {
        "study": document.name,
        "tests_version": TESTS_VERSION,
        "summary": document.summary,
        "methods": document.methods_text,
        "notes": [*document.notes, *document.caveats, *recodings, *document.cautions],
        "warnings": document.warnings,
        "models": document.models,
        "results": result_rows(results),
        **document.records,
        "verdicts": [
            {"claim": v.claim, "outcome": v.outcome.value, "evidence": v.evidence}
            | ({"basis": v.basis} if v.basis else {})
            for v in document.verdicts
        ],
        "tables": [table_record(table) for table in document.printed_tables],
        "provenance": _provenance(results),
    }
