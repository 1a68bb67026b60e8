"""Imported by the server of `forked_workers`, so that no fork does this work again."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec

from warm_kernels import WARM_UPS

from nnn_cli.experiment import dependencies, key
from nnn_cli.usercode.libraries import import_path

for warm_up in WARM_UPS.values():
    warm_up()
key.own_code_digest(key.own_modules("models", "learners", "experiment"))


class Shelf:
    """Libraries that are imported already, but that a fork sees only once it imports one.

    A fit records the libraries that its model brought in, so they cannot simply stay imported.
    """

    def __init__(self, *names):
        self.modules = {}
        for name in names:
            before = set(sys.modules)
            import_module(name)
            package = name.partition(".")[0]
            own = [one for one in sys.modules.keys() - before if one.partition(".")[0] == package]
            self.modules[package] = {one: sys.modules.pop(one) for one in own}

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self) if name in self.modules else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        sys.modules.update(self.modules.pop(module.__name__))


sys.meta_path.insert(0, Shelf("xgboost", "lightgbm", "catboost", "imblearn.pipeline"))

# What a fork would look up for a user's model. Tests that install a package put it elsewhere.
_package = dependencies._package
_known = {}
for name in dependencies._top_level_modules() | sys.meta_path[0].modules.keys():
    for root in import_path():
        if folders := dependencies.installed_in(root).get(name):
            _known[tuple(folders)] = _package(folders)
dependencies._package = lambda folders: _known.get(tuple(folders)) or _package(folders)
