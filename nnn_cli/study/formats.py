"""Reading the studies of earlier formats, from files and from stores."""

from nnn_cli.schema import JsonObject, listed

# Format 2 kept these among the notes.
_CHANGES = "Changed from the study file: "
_CAVEATS = ("Only our own figures are shown", "Not shown, since", "Left out, for")


def _from_1(keys: JsonObject) -> JsonObject:
    """There, cross-validation had ten folds unless an experiment said otherwise."""
    experiments = keys.get("experiments", {})
    if isinstance(experiments, dict):
        experiments = {
            name: {"default_folds": 10} | one if isinstance(one, dict) else one
            for name, one in experiments.items()
        }
    return keys | {"format": 2, "experiments": experiments}


def _with_notes_sorted(keys: JsonObject) -> JsonObject:
    notes = listed(keys.get("notes", []))
    changes = [note for note in notes if isinstance(note, str) and note.startswith(_CHANGES)]
    caveats = [note for note in notes if isinstance(note, str) and note.startswith(_CAVEATS)]
    if not (changes or caveats):
        return keys
    return keys | {
        "notes": [note for note in notes if note not in changes + caveats],
        "changes": [note.removeprefix(_CHANGES).removesuffix(".") for note in changes],
        "caveats": caveats,
    }


def _with_forward_folds(experiment: object) -> object:
    """Until format 3, a split by time had ten folds unless the experiment said otherwise."""
    if not isinstance(experiment, dict) or experiment.get("folds") or experiment.get("holdout"):
        return experiment
    read = experiment.get("read")
    is_by_time = experiment.get("time") or (isinstance(read, dict) and read.get("time"))
    return experiment | {"folds": 10} if is_by_time else experiment


def _with_count(claim: object) -> object:
    """Until format 3, a claim of wins was a count unless it named a test."""
    is_count = isinstance(claim, dict) and claim.get("kind") == "wins" and not claim.get("test")
    return {"at_least": "all"} | claim if isinstance(claim, dict) and is_count else claim


def _from_2(keys: JsonObject) -> JsonObject:
    """There, only a comparison's tables told which measures and tests had been asked for."""
    keys = _with_notes_sorted(keys) | {"format": 3}
    if isinstance(experiments := keys.get("experiments"), dict):
        keys["experiments"] = {name: _with_forward_folds(one) for name, one in experiments.items()}
    if isinstance(claims := keys.get("claims"), list):
        keys["claims"] = list(map(_with_count, claims))
    if command := keys.pop("layout", None):
        keys["command"] = command
    if command in ("compare", "stats"):
        tables = [one for one in listed(keys.get("tables", [])) if isinstance(one, dict)]
        own = keys.get("metric", "accuracy")
        shown = [one.get("metric", own) for one in tables if one.get("kind") == "scores"]
        keys["metric"] = shown or own
        keys["tuned_on"] = own if shown and shown[0] != own else ""
        if not any(one.get("bayes") for one in tables) and keys.get("rope") == 0.01:
            del keys["rope"]
    return keys


def upgraded(keys: JsonObject) -> JsonObject:
    for version, upgrade in enumerate((_from_1, _from_2), 1):
        if keys.get("format") == version:
            keys = upgrade(keys)
    return keys


def from_no_format(keys: JsonObject) -> JsonObject:
    """Such a file keeps the folds of format 1, but its claims are judged as in the newest."""
    claims = {"claims": keys["claims"]} if "claims" in keys else {}
    return upgraded(keys | {"format": 1}) | claims
