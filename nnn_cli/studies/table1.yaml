format: 3
name: table1
title: Normalizing Neural Networks, Table 1 and Figure 4
references: [slezak2003]
source: Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper (m = 30, α = 2).
notes:
  - >-
    The paper leaves several choices open. "Closest" is our closest reading of it: frequencies
    floored at 1e-4, missing values skipped, and 2,000 steps on one row each at rate 0.1. "Default"
    is what nnn does unasked: the m-estimate, missing as a value, and 2,000 steps on 16 rows each at
    rate 1. Both recipes were chosen with these test sets in view.
  - >-
    The two DNA sets share their rows. Claims about test accuracy are tested on each set's test
    rows. Claims about training accuracy only count means, since no test of new rows applies.

published:
  accuracy:
    dna_small: {nnn: 0.9534, nb: 0.9562}
    dna_large: {nnn: 0.9585, nb: 0.9334}
    soybean: {nnn: 0.9114, nb: 0.8856}
    sat: {nnn: 0.8296, nb: 0.8235}
    primary_tumor: {nnn: 0.4555, nb: 0.4586}

groups:
  split: {datasets: [dna_small, dna_large, soybean, sat]}
  many-classes: {datasets: [soybean, primary_tumor]}

family: pair  # each claim asks about one pair, chosen beforehand

experiments:
  closest:
    suite: table1
    runs: 20
    models:
      nnn: &closest nnn(smoothing='floor', missing='skip', batch_size=1, learning_rate=0.1)
      nb: nb(smoothing='floor', missing='skip')
  default: {suite: table1, runs: 20, models: [nnn, nb]}
  figure4:
    datasets: dna_small
    models: nnn
    grid: {alpha: &alphas [1, 1.5, 2, 2.5, 3, 4, 5], m: [10, 30, 50]}
  figure4-closest:
    datasets: dna_small
    models: {nnn: *closest}
    grid: {alpha: *alphas, m: [10, 30, 50]}
  alpha: {datasets: dna_small, models: nnn, grid: {alpha: &wider [1.5, 2, 2.5, 3, 4, 5]}}
  alpha-closest: {datasets: dna_small, models: {nnn: *closest}, grid: {alpha: *wider}}
  neurons:
    datasets: [dna_small, soybean, primary_tumor]
    models: {default: nnn, closest: *closest}
    grid: {m: [10, 30, 50]}
  choices:
    suite: table1
    models:
      default: nnn
      closest: *closest
      one-hot: nnn(targets='one-hot')
      closest-one-hot: >-
        nnn(smoothing='floor', missing='skip', batch_size=1, learning_rate=0.1, targets='one-hot')
      add-one: nnn(smoothing='add-one')
      floor: nnn(smoothing='floor')
      skip: nnn(missing='skip')
      by-row: nnn(batch_size=1, learning_rate=0.1)
      nb: nb
      nb-add-one: nb(smoothing='add-one')
      nb-floor: nb(smoothing='floor')
      nb-skip: nb(missing='skip')
  # Only SAT has numbers to cut.
  bins:
    datasets: sat
    models: {nnn-5: nnn(bins=5), nnn-20: nnn(bins=20), nb-5: nb(bins=5), nb-20: nb(bins=20)}
  once: {datasets: sat, discretize: once, models: [nnn, nb]}
  full-batch: {suite: table1, runs: 1, models: {default: nnn, all-rows: nnn(batch_size=None)}}

quick: {runs: 2}

claims:
  - {kind: close, text: "Closest: naive Bayes gives the published figures on DNA exactly",
     a: closest/nb, b: published/nb, within: 0, sets: [dna_small, dna_large]}
  - {kind: close, text: "Default: NNN is at or above the published figure on all five sets",
     a: default/nnn, b: published/nnn, within: 0, or_better: true}
  - {kind: wins, text: "Closest: NNN beats NB on every training set",
     a: closest/nnn, b: closest/nb, metric: train_accuracy, at_least: all}
  - {kind: wins, text: "Default: NNN beats NB on every training set",
     a: default/nnn, b: default/nb, metric: train_accuracy, at_least: all}
  - {kind: wins, text: "Closest: NNN beats NB on three of the four test sets",
     a: closest/nnn, b: closest/nb, sets: split, at_least: 3, noise: true}
  - {kind: wins, text: "Default: NNN beats NB on three of the four test sets",
     a: default/nnn, b: default/nb, sets: split, at_least: 3, noise: true}
  - {kind: best_near, text: "Closest: of α from 1.5 to 5, the best on dna_small is within 0.5 of 2",
     of: alpha-closest, parameter: alpha, between: [1.5, 2.5]}
  - {kind: best_near, text: "Default: of α from 1.5 to 5, the best on dna_small is within 0.5 of 2",
     of: alpha, parameter: alpha, between: [1.5, 2.5]}
  - {kind: wins, text: "Closest: more neurons (50, not 10) reduce overfitting on dna_small",
     a: neurons/closest(m=50), b: neurons/closest(m=10), metric: overfit, sets: dna_small, noise: true}
  - {kind: wins, text: "Default: more neurons (50, not 10) reduce overfitting on dna_small",
     a: neurons/default(m=50), b: neurons/default(m=10), metric: overfit, sets: dna_small, noise: true}
  - {kind: wins, text: "Closest: more neurons (50, not 30) help on soybean and primary_tumor",
     a: neurons/closest(m=50), b: neurons/closest(m=30), sets: many-classes, noise: true}
  - {kind: wins, text: "Default: more neurons (50, not 30) help on soybean and primary_tumor",
     a: neurons/default(m=50), b: neurons/default(m=30), sets: many-classes, noise: true}
  - {kind: wins, text: "Closest: with equation 15, training minus test accuracy is lower on most sets",
     a: choices/closest, b: choices/closest-one-hot, metric: overfit, at_least: 3}
  - {kind: wins, text: "Default: with equation 15, training minus test accuracy is lower on most sets",
     a: choices/default, b: choices/one-hot, metric: overfit, at_least: 3}

tables:
  - kind: scores
    name: table1
    title: "Table 1: test accuracy (%)"
    shape: true
    sd: false
    bold: false
    summary: false
    notes:
      - >-
        A verdict compares the closest reading with the published figure: a match is within 0.5
        points. The paper prints 1,187 DNA test rows; the file has 1,186.
    columns:
      - {under: NNN, heading: Published, of: published/nnn}
      - {under: NNN, heading: Closest, of: closest/nnn}
      - {under: NNN, heading: Default, of: default/nnn}
      - {under: NNN, heading: Verdict, of: closest/nnn, minus: published/nnn, within: 0.005}
      - {under: Naive Bayes, heading: Published, of: published/nb}
      - {under: Naive Bayes, heading: Closest, of: closest/nb}
      - {under: Naive Bayes, heading: Default, of: default/nb}
      - {under: Naive Bayes, heading: Verdict, of: closest/nb, minus: published/nb, within: 0.005}
  - kind: scores
    name: choices
    title: How far each open choice moves test accuracy (points from the default)
    transpose: true
    columns:
      - {heading: "NNN, add-one", of: choices/add-one, minus: choices/default}
      - {heading: "NNN, floored", of: choices/floor, minus: choices/default}
      - {heading: "NNN, missing skipped", of: choices/skip, minus: choices/default}
      - {heading: "NNN, 5 equal bins", of: bins/nnn-5, minus: choices/default}
      - {heading: "NNN, 20 equal bins", of: bins/nnn-20, minus: choices/default}
      - {heading: "NNN, MDL on all rows", of: once/nnn, minus: choices/default}
      - {heading: "NNN, a step per row", of: choices/by-row, minus: choices/default}
      - {heading: "NNN, full batch (1 run)", of: full-batch/all-rows, minus: full-batch/default}
      - {heading: "NNN, one-hot targets", of: choices/one-hot, minus: choices/default}
      - {heading: "NB, add-one", of: choices/nb-add-one, minus: choices/nb}
      - {heading: "NB, floored", of: choices/nb-floor, minus: choices/nb}
      - {heading: "NB, missing skipped", of: choices/nb-skip, minus: choices/nb}
      - {heading: "NB, 5 equal bins", of: bins/nb-5, minus: choices/nb}
      - {heading: "NB, 20 equal bins", of: bins/nb-20, minus: choices/nb}
      - {heading: "NB, MDL on all rows", of: once/nb, minus: choices/nb}
  - {kind: measures, name: train-and-test, title: Training and test accuracy, of: [closest, default], detail: true}
  - {kind: measures, name: neurons, title: Number of neurons, of: neurons, detail: true}
  - {kind: measures, name: figure4, title: "Figure 4's values, default recipe", of: figure4, detail: true}

plots:
  - kind: scores
    name: table1
    title: Table 1, published and recomputed
    of: [published/nnn, closest/nnn, default/nnn, published/nb, closest/nb, default/nb]
    labels: [NNN published, NNN closest, NNN default, NB published, NB closest, NB default]
  - {kind: grid, name: figure4, title: "Figure 4, default recipe", of: figure4}
  - {kind: grid, name: figure4-closest, title: "Figure 4, closest reading", of: figure4-closest}
