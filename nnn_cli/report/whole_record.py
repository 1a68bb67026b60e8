"""A whole report as one record, for JSON."""

from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Document, Table
from nnn_cli.report.provenance import provenance_of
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
        "provenance": provenance_of(results),
    }
