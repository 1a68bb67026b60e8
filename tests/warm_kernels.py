"""Imported by the server of `forked_workers`, so that no fork loads the usual kernels again."""

from nnn_cli.experiment.key import own_code_digest, own_modules
from nnn_cli.learners.building import build
from nnn_cli.learners.registry import as_learner
from nnn_cli.usercode.imports import installed_in
from nnn_cli.usercode.libraries import import_path

for folder in import_path():  # what a fork would look up for a user's model
    installed_in(folder)
own_code_digest(own_modules("models", "learners", "experiment"))
for name in ("nb", "nnn", "wanbia-c-cll", "wanbia-c-mse"):
    build(as_learner(name), seed=0)[0].nnn_warm_up()
