"""A Python caller's estimator as the source code that would make it again."""

import inspect
import math
import sys


class _NoSource(Exception):
    pass


def _public_name(thing: object, modules: set[str]) -> str:
    """The shortest path under which a library offers it."""
    parts, name = str(getattr(thing, "__module__", "")).split("."), getattr(thing, "__name__", "")
    for end in range(1, len(parts) + 1):
        module = sys.modules.get(path := ".".join(parts[:end]))
        is_installed = "-packages" in str(getattr(module, "__file__", "")) or parts[0] == "nnn_cli"
        if is_installed and getattr(module, name, None) is thing:
            modules.add(path)
            return f"{path}.{name}"
    raise _NoSource


def _expression(value: object, modules: set[str]) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, str):
        return repr(value)
    if isinstance(value, list | tuple):
        items = "".join(f"{_expression(item, modules)}, " for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, dict):
        pairs = (f"{_expression(k, modules)}: {_expression(v, modules)}" for k, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    if inspect.isclass(value) or inspect.isroutine(value):
        return _public_name(value, modules)
    if not hasattr(value, "get_params") or any(name.startswith("nnn_") for name in vars(value)):
        raise _NoSource
    defaults = inspect.signature(type(value)).parameters
    arguments = (
        f"{name}={_expression(given, modules)}"
        for name, given in value.get_params(deep=False).items()
        if repr(given) != repr(defaults[name].default if name in defaults else None)
    )
    return f"{_public_name(type(value), modules)}({', '.join(arguments)})"


def source_of(estimator: object) -> str:
    """A module with the function `make`. It is empty unless libraries hold all the parts."""
    modules: set[str] = set()
    try:
        expression = _expression(estimator, modules)
    except (_NoSource, ValueError, TypeError, RecursionError):
        return ""
    imports = "".join(f"import {module}\n" for module in sorted(modules))
    return f"{imports}\n\ndef make():\n    return {expression}\n"
