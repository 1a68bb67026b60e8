# patients.csv and lab.arff are synthetic. Paths start from this file's folder.
format: 3
title: Nearest mean against naive Bayes
source: Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper.

experiments:
  main:
    datasets: [patients.csv, lab.arff, dna_small]
    read: {target: diagnosis}
    runs: 2
    models:
      mine: my_model.py:MyModel
      nb: nb(smoothing='floor', missing='skip')
      lr: lr(l2=1)

published:
  accuracy:
    dna_small: {nb: 0.9562}

claims:
  - {kind: close, text: Naive Bayes gives the published figure, a: nb, b: published/nb,
     sets: dna_small, within: 0.001}
  - {kind: wins, text: Nearest mean beats naive Bayes on every set, a: mine, b: nb,
     at_least: all}

tables:
  - {kind: scores, name: accuracy, columns: [main, published/nb]}
  - {kind: tests}

plots:
  - {kind: critical_difference}
