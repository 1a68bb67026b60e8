format: 1
name: beyond
title: "Past both papers: NNN-C and the slides' four questions"
source: Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper (m = 30, α = 2).
significance: sign
notes:
  - >-
    NNN-C's recipe was developed, with test figures in view, on the five Table 1 sets and on the
    development half of the suite (satellite, splice, primary_tumor_arff, and the 1st, 3rd, 5th...
    of the other sets by name). It was then frozen and run on the 34 held-out sets. Only figures
    marked held-out are free of that choice. Everything is learned inside the folds.
  - >-
    The forest and scikit-learn's histogram boosting get raw numbers. Boosting runs without early
    stopping, whose validation split fails on a class of one row. It is untuned, and does badly on
    some sets with rare classes, such as shuttle and thyroid, so the forest is the stronger peer.
  - Localization is absent, so Big has 11 sets against the slides' 12.

published:
  accuracy:
    dna_small: {nnn: 0.9534}
    dna_large: {nnn: 0.9585}
    soybean: {nnn: 0.9114}
    sat: {nnn: 0.8296}
    primary_tumor: {nnn: 0.4555}

groups:
  Held-out: {suite: held-out}
  Development: {suite: dev}
  Big: {suite: big}

experiments:
  table1: {suite: table1, runs: 5, models: [nnn-c, nnn, rf100]}
  forest:
    <<: &protocol {folds: 2, runs: 2, stratify: false}
    suite: uci
    models:
      nnn-c: nnn-c
      rf100: rf100
      boosting: sklearn.ensemble.HistGradientBoostingClassifier(early_stopping=False)
  ablation:
    <<: *protocol
    suite: dev
    max_rows: 5000
    models:
      nnn-c: nnn-c
      rescaled: nnn-c(precondition=True)
      random-start: nnn-c(start='random')
      bins: nnn-c(numeric='bins')
  stream:
    <<: *protocol
    suite: big
    models:
      lbfgs: wanbia-c-cll
      sgd: &sgd wanbia-c-cll(solver='sgd')
      sgd-plain: lr(solver='sgd')
      one-pass: wanbia-c-cll(solver='sgd', passes=1)
      one-pass-plain: lr(solver='sgd', passes=1)
  sorted: {<<: *protocol, suite: big, order: class, models: {sgd-sorted: *sgd}}
  hinge:
    <<: *protocol
    suite: uci
    models: {rescaled: wanbia-c-cll(loss='hinge'), plain: lr(loss='hinge')}
  conditioning:
    <<: *protocol
    runs: 1
    suite: uci
    max_rows: 2000
    diagnostics: [condition]
    models: {lr: lr, naive-bayes: wanbia-c-cll, jacobi: lr(precondition='jacobi')}

quick:
  runs: 1
  datasets: [dna_small, soybean, car, glass, haberman, iris, nursery, sign, tae, wine, zoo]

claims:
  - {kind: wins, text: "1. Held-out: NNN-C wins more than it loses against RF100 in 0-1 loss",
     a: forest/nnn-c, b: forest/rf100, metric: error, at_least: most, sets: Held-out}
  - {kind: ratio, text: "1. Whole suite: NNN-C's median fit time is at most 5 times the forest's",
     a: forest/nnn-c, b: forest/rf100, metric: seconds, at_most: 5}
  - {kind: reaches, text: "1. Development: NNN-C reaches 90.0% on SAT",
     of: table1/nnn-c, sets: sat, value: 0.9}
  - {kind: close, text: "1. Development: on the other four it is at most 0.5 points below the published NNN",
     a: table1/nnn-c, b: published/nnn, within: 0.005, or_better: true,
     sets: [dna_small, dna_large, soybean, primary_tumor]}
  - {kind: wins, text: "1. Development: the rescaling lowers NNN-C's 0-1 loss",
     a: ablation/rescaled, b: ablation/nnn-c, metric: error, at_least: significant}
  - {kind: wins, text: "1. Development: the naive Bayes start lowers NNN-C's 0-1 loss",
     a: ablation/nnn-c, b: ablation/random-start, metric: error, at_least: significant}
  - {kind: wins, text: "1. Development: piecewise-linear numbers give lower 0-1 loss than MDL bins",
     a: ablation/nnn-c, b: ablation/bins, metric: error, at_least: significant}
  - {kind: close, text: "2. Out of core, 0-1 loss is at most 1 point above L-BFGS's on every Big set",
     a: stream/sgd, b: stream/lbfgs, metric: error, within: 0.01, or_better: true}
  - {kind: close, text: "2. So it is when the rows come sorted by class",
     a: sorted/sgd-sorted, b: stream/lbfgs, metric: error, within: 0.01, or_better: true}
  - {kind: wins, text: "2. The rescaling lowers log loss after one pass of SGD",
     a: stream/one-pass, b: stream/one-pass-plain, metric: log_loss, at_least: significant}
  - {kind: wins, text: "2. The rescaling lowers log loss after 20 passes of SGD",
     a: stream/sgd, b: stream/sgd-plain, metric: log_loss, at_least: significant}
  - {kind: wins, text: "3. The rescaling saves iterations under the squared hinge",
     a: hinge/rescaled, b: hinge/plain, metric: iterations_to_same, at_least: significant}
  - {kind: wins, text: "4. Naive Bayes's rescaling lowers the condition number",
     a: conditioning/naive-bayes, b: conditioning/lr, metric: condition, at_least: significant}
  - {kind: conditioning, text: "4. The more it lowers the condition number, the more iterations it saves",
     a: conditioning/naive-bayes, b: conditioning/lr}
  - {kind: wins, text: "4. It saves more iterations than a plain diagonal (Jacobi) rescaling",
     a: conditioning/naive-bayes, b: conditioning/jacobi, metric: iterations_to_same,
     at_least: significant}

tables:
  - kind: contrasts
    name: held-out
    title: NNN-C against trees, held-out sets
    sets: Held-out
    metrics: &scores [error, rmse, seconds]
    pairs: &trees
      NNN-C vs. RF100: [forest/nnn-c, forest/rf100]
      NNN-C vs. boosting: [forest/nnn-c, forest/boosting]
  - {kind: contrasts, name: development, title: "NNN-C against trees, development sets",
     sets: Development, metrics: *scores, pairs: *trees}
  - {kind: scores, name: table1, title: "Test accuracy (%) on Table 1's sets (development)",
     columns: [table1, published/nnn]}
  - kind: contrasts
    name: ablation
    title: What each part of NNN-C contributes, development sets of up to 5,000 rows
    metrics: [error, rmse, iterations]
    pairs:
      Rescaled vs. not: [ablation/rescaled, ablation/nnn-c]
      NB start vs. random: [ablation/nnn-c, ablation/random-start]
      Piecewise vs. bins: [ablation/nnn-c, ablation/bins]
    notes: Sets with no numbers are draws in the last row.
  - {kind: scores, name: out-of-core, title: "Out of core: 0-1 loss", metric: error, sd: false,
     columns: [stream, sorted],
     notes: "Plain is without the rescaling. Each fit picks its step size on its training rows."}
  - kind: contrasts
    name: rescaling-sgd
    title: The rescaling under SGD, Big sets
    metrics: [error, log_loss]
    pairs:
      One pass: [stream/one-pass, stream/one-pass-plain]
      20 passes: [stream/sgd, stream/sgd-plain]
  - kind: contrasts
    name: hinge
    title: The rescaling under the squared hinge
    metrics: [iterations_to_same, seconds_to_same, error]
    pairs: {Rescaled vs. plain: [hinge/rescaled, hinge/plain]}
  - kind: contrasts
    name: conditioning
    title: Conditioning of the CLL, sets of up to 2,000 rows
    metrics: [condition, iterations_to_same]
    notes: &point >-
      The Hessian is taken at the optimum of logistic regression with l2 = 1, without the penalty
      and without its null directions. It is skipped above 2,000 coefficients, or when its smallest
      eigenvalue is below 1e-14 of its largest.
    pairs:
      Naive Bayes vs. none: &bayes [conditioning/naive-bayes, conditioning/lr]
      Jacobi vs. none: &jacobi [conditioning/jacobi, conditioning/lr]
      Naive Bayes vs. Jacobi: [conditioning/naive-bayes, conditioning/jacobi]
  - &per-set {kind: scores, name: held-out-per-set, title: 0-1 loss on each held-out set,
              metric: error, sets: Held-out, columns: [forest], sd: false, detail: true}
  - {<<: *per-set, name: development-per-set, title: 0-1 loss on each development set,
     sets: Development}
  - {kind: scores, name: condition-numbers, title: Condition numbers, metric: condition,
     columns: [conditioning], sd: false, bold: false, detail: true}

plots:
  - {kind: scatter, name: against-forest, metric: error, sets: [Held-out, Development],
     a: forest/nnn-c, b: forest/rf100}
  - {kind: scatter, name: hinge, title: The squared hinge with and without the rescaling,
     metric: iterations_to_same, a: hinge/rescaled, b: hinge/plain}
  - {kind: conditioning, name: conditioning, pairs: {Naive Bayes: *bayes, Jacobi: *jacobi},
     notes: *point}
  - {kind: attributes, name: attributes, title: Attribute weights on two development sets,
     of: [table1/nnn-c, table1/nnn], sets: [dna_small, primary_tumor]}
