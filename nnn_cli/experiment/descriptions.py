"""Getting a model's description: from the store if it can be trusted, else from a worker."""

from nnn_cli.experiment.job import Description
from nnn_cli.experiment.key import description_key
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.learners.contract import SHARED_PROCESS, Learner


class Descriptions:
    """With its models described in the store, a command that fits nothing starts no worker."""

    def __init__(self, store: Store, pool: Pool) -> None:
        self._store, self._pool = store, pool
        self._known: dict[str, Description] = {}
        self.to_keep: dict[str, Description] = {}

    def __call__(self, learner: Learner) -> Description:
        key = description_key(learner)
        if key not in self._known:
            lasting = learner.process_key == SHARED_PROCESS  # others depend on more than the key
            stored = self._store.note(Description, key) if lasting else None
            self._known[key] = found = stored or self._pool.describe(learner)
            if lasting and not stored and not found.failure:
                self.to_keep[key] = found
        return self._known[key]
