"""Imported by the server of `forked_workers`, so that no fork loads the usual kernels again."""

from nnn_cli.learners.model import Model
from nnn_cli.learners.registry import as_learner

for name in ("nb", "nnn", "wanbia-c-cll", "wanbia-c-mse"):
    Model(as_learner(name), seed=0).warm_up()
