"""Any classifier, as the engine sees it.

Naming and locating a model imports neither it nor scikit-learn; building one does.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnn_cli.learners.classifier import Classifier


def as_classifier(model: object) -> "Classifier":
    """A spec, a learner or an estimator as a scikit-learn classifier of raw tables."""
    from nnn_cli.learners.classifier import Classifier
    from nnn_cli.learners.registry import as_learner

    return Classifier(as_learner(model))
