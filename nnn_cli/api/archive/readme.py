"""What an archive says of itself, and the versions that its study needs."""

import json
import re
from contextlib import suppress
from importlib import metadata
from urllib.parse import urlsplit

from nnn_cli.api.archive.contents import PROJECT, REPORT, Manifest
from nnn_cli.errors import in_prose
from nnn_cli.experiment.fit import LIBRARIES
from nnn_cli.schema import JsonObject

_DISTRIBUTION = "nnn-cli"


def _repository() -> str:
    """Where this nnn was installed from, if that is an address which others could use."""
    origin = json.loads(metadata.distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if address.scheme != "https":
        return ""
    url = address._replace(netloc=address.netloc.rpartition("@")[2], query="").geturl()
    vcs = origin.get("vcs_info")
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url


def requirements(provenance: JsonObject) -> str:
    """The versions that made the fits, and today's of nnn's other dependencies."""
    versions = {}
    for requirement in metadata.requires(_DISTRIBUTION) or ():
        if "extra ==" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            versions[name] = metadata.version(name)
    for software in provenance["software"]:
        versions |= {name: software[name] for name in LIBRARIES if name in software}
    distributions = metadata.packages_distributions()
    for module, used in provenance["packages"].items():
        names = sorted(set(distributions.get(module, [module])))
        for name in names:
            with suppress(metadata.PackageNotFoundError):
                versions[name] = metadata.version(name) if names[1:] else used[-1].split()[0]
    return "".join(f"{name}=={versions[name]}\n" for name in sorted(versions, key=str.casefold))


def readme(title: str, manifest: Manifest, provenance: JsonObject, runs: list[str]) -> str:
    """`runs` is the code that a refit would run."""
    source = _repository()
    origin = f"It was installed from {source}."
    if not source:
        origin = (
            "It was installed from a local copy of its source. Ask the authors of this study for "
            "that copy, and put its folder in the place of `NNN_SOURCE`."
        )
    pythons = sorted(
        {software["Python"] for software in provenance["software"] if "Python" in software}
    )
    parts = [
        f"# {title}",
        f"Open `{REPORT}/report.html` to read this study. The same folder has its tables, its "
        "plots "
        "and its study file.",
        "## Checking it",
        f"It was packed by nnn {manifest.nnn}, which is in no package index. {origin}",
        "Unpack this archive, and run these commands in a new environment"
        + (f" of Python {in_prose(pythons, 'or')}:" if pythons else ":"),
        f"```\npip install -r requirements.txt {source or 'NNN_SOURCE'}\n"
        f"nnn verify ARCHIVE.zip{' --run-code' if runs else ''}\n```",
        "`ARCHIVE.zip` is this file. The second command fits every model again, and says whether "
        "the report is identical, agrees or differs.",
    ]
    if runs:
        parts.append(
            f"It runs this code, so read the files in `{PROJECT}/` first: {', '.join(runs)}."
        )
    parts.append("## Data")
    parts.append("The stored fits hold each row's class, and each model's predictions for it.")
    if manifest.withheld:
        parts.append(
            f"These files are not included: {', '.join(manifest.withheld)}. Ask the authors for "
            "them, and put them beside the archive."
        )
    parts += [
        f"- {name}: {in_prose(one.urls, 'or')}" + (f" (SHA-256 {one.sha256})" if one.sha256 else "")
        for name, addresses in manifest.public_data.items()
        for one in addresses
    ]
    return "\n\n".join(parts) + "\n"
