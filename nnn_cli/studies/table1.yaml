format: 3
name: table1
title: Normalizing Neural Networks, Table 1 and Figure 4
about: >-
  A Normalizing Neural Network (NNN) is an ensemble of naive Bayes models that learns how much each
  attribute should count. Its paper says that it beats plain naive Bayes. The paper leaves some
  choices open, so we rerun it in two ways: "Closest" is the reading that comes nearest to its
  figures, and "Default" is what nnn does unasked. We chose both with these test rows in view.
references: [slezak2003]
source: Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper (m = 30, α = 2).
notes:
  - >-
    "Closest" floors frequencies at 1e-4, skips missing values, and takes 2,000 steps on one row each
    at rate 0.1. "Default" smooths frequencies by the m-estimate, takes missing as a value, and
    takes 2,000 steps on 16 rows each at rate 1.
  - >-
    The network has m hidden neurons, and α says how sharply each favours its likeliest class. It is
    trained toward soft targets, which stop short of 0 and 1 (the paper's equation 15). Overfitting
    is training accuracy minus test accuracy. W-D-L counts the data sets won, drawn and lost.
  - >-
    The first two claims are ours, and the others are the paper's. The two DNA sets share their
    rows. Claims about test accuracy are tested on each set's test rows. Claims about training
    accuracy only count means, since no test of new rows applies.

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
  - &exact {text: "Our naive Bayes gives exactly the published figures on DNA",
     kind: close, b: published/nb, within: 0, sets: [dna_small, dna_large],
     reading: Closest, a: closest/nb}
  - {<<: *exact, reading: Default, a: default/nb}
  - &reaches {text: "Our NNN reaches the published figure on all five sets",
     kind: close, b: published/nnn, within: 0, or_better: true,
     reading: Closest, a: closest/nnn}
  - {<<: *reaches, reading: Default, a: default/nnn}
  - &tested {text: "The NNN beats naive Bayes on three of the four fixed test sets",
     kind: wins, sets: split, at_least: 3, noise: true,
     reading: Closest, a: closest/nnn, b: closest/nb}
  - {<<: *tested, reading: Default, a: default/nnn, b: default/nb}
  - &trained {text: "It fits the training rows better on all five sets",
     kind: wins, metric: train_accuracy, at_least: all,
     reading: Closest, a: closest/nnn, b: closest/nb}
  - {<<: *trained, reading: Default, a: default/nnn, b: default/nb}
  - &sharpness {text: "On dna_small, the best sharpness α is near 2 (1.5 to 2.5, not 3 to 5)",
     kind: best_near, parameter: alpha, between: [1.5, 2.5],
     reading: Closest, of: alpha-closest}
  - {<<: *sharpness, reading: Default, of: alpha}
  - &overfit {text: "On dna_small, 50 neurons overfit less than 10",
     kind: wins, metric: overfit, sets: dna_small, noise: true,
     reading: Closest, a: neurons/closest(m=50), b: neurons/closest(m=10)}
  - {<<: *overfit, reading: Default, a: neurons/default(m=50), b: neurons/default(m=10)}
  - &classes {text: "On the two sets with many classes, 50 neurons beat 30",
     kind: wins, sets: many-classes, noise: true,
     reading: Closest, a: neurons/closest(m=50), b: neurons/closest(m=30)}
  - {<<: *classes, reading: Default, a: neurons/default(m=50), b: neurons/default(m=30)}
  - &soft {text: "Training toward soft targets, not 0 and 1, overfits less on most sets",
     kind: wins, metric: overfit, at_least: 3,
     reading: Closest, a: choices/closest, b: choices/closest-one-hot}
  - {<<: *soft, reading: Default, a: choices/default, b: choices/one-hot}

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
        A verdict compares Closest with Published, and a match is within 0.5 points. CV stands for
        cross-validation. The paper prints 1,187 DNA test rows; the file has 1,186.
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
