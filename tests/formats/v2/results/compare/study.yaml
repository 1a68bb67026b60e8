# sha256 cbc8280e5eeb17e0
# The study behind this report; `nnn reproduce` runs it.
# Whatever was given as a Python object must first be replaced by a file.
format: 1
name: compare
title: Comparison
folder: ../..
catalogue:
- catalogue.yaml
experiments:
  ours:
    folds: 3
    runs: 2
    datasets:
    - ward
    - rows.csv
    models:
      nb: nb
      small: lr(l2=1)
      majority: majority
metric: balanced_accuracy
rope: 0.02
baseline: nb
layout: compare
claims:
- kind: differences
tables:
- kind: scores
  columns:
  - ours
  name: balanced_accuracy
- kind: scores
  metric: auc
  name: auc
- kind: measures
  metrics:
  - balanced_accuracy
  - auc
  intervals: true
  name: intervals
  title: Intervals
  detail: true
- kind: pairs
  metric: balanced_accuracy
  name: win-draw-loss
- kind: bayes
  metric: balanced_accuracy
  name: bayes
- kind: ranks
  metric: balanced_accuracy
  name: ranks
- kind: pairs
  metric: auc
  name: win-draw-loss-auc
  detail: true
- kind: bayes
  metric: auc
  name: bayes-auc
  detail: true
- kind: ranks
  metric: auc
  name: ranks-auc
  detail: true
- kind: tests
  bayes: true
  name: tests
- kind: measures
  title: All measures
  metrics:
  - balanced_accuracy
  - auc
  - accuracy
  - f1_macro
  - mcc
  - rmse
  - log_loss
  - bias
  - variance
  - seconds
  - iterations
  name: all-measures
  detail: true
- kind: attributes
  detail: true
- kind: confusion
plots:
- kind: critical_difference
  name: critical-difference
- kind: simplex
  name: simplex
- kind: scores
  name: balanced_accuracy
- kind: roc
  name: roc
- kind: precision_recall
  name: precision-recall
- kind: calibration
  name: calibration
- kind: convergence
- kind: attributes
