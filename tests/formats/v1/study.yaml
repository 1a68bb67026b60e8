format: 1
name: sample
catalogue: catalogue.yaml
experiments:
  main: {datasets: ward, folds: 2, runs: 2, models: {bayes: nb, lr: lr(l2=1)}}
published:
  accuracy: {ward: {guess: 0.33}}
claims:
  - {kind: wins, text: Naive Bayes beats guessing, a: bayes, b: published/guess}
tables:
  - {kind: scores, columns: [main, published/guess]}
  - {kind: tests}
plots:
  - {kind: convergence}
