"""Any classifier, as the engine sees it.

Naming and locating a model imports neither it nor scikit-learn; building one does.
"""
