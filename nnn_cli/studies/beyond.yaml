format: 3
name: beyond
title: The four questions that the slides leave open
about: >-
  Zaidi, Petitjean and Webb speed up a linear model by rescaling its weights with naive Bayes, and
  call the result WANBIA-C. Their slides end with four questions. 1: Why is naive Bayes such a good
  preconditioner? 2: Does it work out of core, by stochastic gradient descent (SGD)? 3: Does it work
  with hidden layers? 4: Does it work for other objectives? The claims below are ours, and each
  starts with its question's number.
references: [slezak2003]
source: Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper (m = 30, α = 2).
significance: sign
notes:
  - >-
    NNN-C is WANBIA-C with a hidden layer. Its recipe was developed, with test figures in view, on
    the five Table 1 sets and on the development half of the suite (satellite, splice,
    primary_tumor_arff, and the 1st, 3rd, 5th... of the other sets by name). It was then frozen and
    run on the 34 held-out sets. Only figures marked held-out are free of that choice. Everything
    is learned inside the folds.
  - >-
    NNN-C's error on a data set moves by about half a point with its random start, so a close
    verdict on question 3 can turn with the seed.
  - Localization is absent, so Big has 11 sets against the slides' 12.

published:
  accuracy:
    dna_small: {nnn: 0.9534}
    dna_large: {nnn: 0.9585}
    soybean: {nnn: 0.9114}
    sat: {nnn: 0.8296}
    primary_tumor: {nnn: 0.4555}

family: pair  # each claim asks about one pair, chosen beforehand

experiments:
  table1: {suite: table1, runs: 5, models: [nnn-c, nnn]}
  hidden:
    <<: &protocol {folds: 2, runs: 2, stratify: false}
    suite: held-out
    models: [nnn-c, wanbia-c-mse, rf100]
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
  - {kind: wins, text: "1. Naive Bayes's rescaling lowers the condition number",
     a: conditioning/naive-bayes, b: conditioning/lr, metric: condition, at_least: significant}
  - {kind: conditioning, text: "1. The more it lowers the condition number, the more iterations it saves",
     a: conditioning/naive-bayes, b: conditioning/lr}
  - {kind: wins, text: "1. It saves more iterations than a plain diagonal (Jacobi) rescaling",
     a: conditioning/naive-bayes, b: conditioning/jacobi, metric: iterations_to_same,
     at_least: significant}
  - {kind: close, text: "2. Out of core, 0-1 loss is at most 1 point above L-BFGS's on every Big set",
     a: stream/sgd, b: stream/lbfgs, metric: error, within: 0.01, or_better: true}
  - {kind: close, text: "2. So it is when the rows come sorted by class",
     a: sorted/sgd-sorted, b: stream/lbfgs, metric: error, within: 0.01, or_better: true}
  - {kind: wins, text: "2. The rescaling lowers log loss after one pass of SGD",
     a: stream/one-pass, b: stream/one-pass-plain, metric: log_loss, at_least: significant}
  - {kind: wins, text: "2. The rescaling lowers log loss after 20 passes of SGD",
     a: stream/sgd, b: stream/sgd-plain, metric: log_loss, at_least: significant}
  - {kind: wins, text: "3. Held-out: NNN-C has lower 0-1 loss than WANBIA-C MSE",
     a: hidden/nnn-c, b: hidden/wanbia-c-mse, metric: error, at_least: significant}
  - {kind: wins, text: "3. Held-out: it wins more than it loses against RF100, the slides' rival",
     a: hidden/nnn-c, b: hidden/rf100, metric: error, at_least: most}
  - {kind: ratio, text: "3. Held-out: its median fit time is at most 5 times the forest's",
     a: hidden/nnn-c, b: hidden/rf100, metric: seconds, at_most: 5}
  - {kind: reaches, text: "3. Development: NNN-C reaches 90.0% on SAT",
     of: table1/nnn-c, sets: sat, value: 0.9}
  - {kind: close, text: "3. Development: on the other four it is at most 0.5 points below the published NNN",
     a: table1/nnn-c, b: published/nnn, within: 0.005, or_better: true,
     sets: [dna_small, dna_large, soybean, primary_tumor]}
  - {kind: wins, text: "3. Development: the rescaling lowers NNN-C's 0-1 loss",
     a: ablation/rescaled, b: ablation/nnn-c, metric: error, at_least: significant}
  - {kind: wins, text: "3. Development: the naive Bayes start lowers NNN-C's 0-1 loss",
     a: ablation/nnn-c, b: ablation/random-start, metric: error, at_least: significant}
  - {kind: wins, text: "3. Development: piecewise-linear numbers give lower 0-1 loss than MDL bins",
     a: ablation/nnn-c, b: ablation/bins, metric: error, at_least: significant}
  - {kind: wins, text: "4. The rescaling saves iterations under the squared hinge",
     a: hinge/rescaled, b: hinge/plain, metric: iterations_to_same, at_least: significant}

tables:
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
    name: held-out
    title: What a hidden layer adds, held-out sets
    metrics: [error, rmse, seconds]
    pairs:
      NNN-C vs. WANBIA-C MSE: [hidden/nnn-c, hidden/wanbia-c-mse]
      NNN-C vs. RF100: [hidden/nnn-c, hidden/rf100]
    notes: NNN-C also differs from WANBIA-C in its penalty and in how it takes numbers.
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
  - kind: contrasts
    name: hinge
    title: The rescaling under the squared hinge
    metrics: [iterations_to_same, seconds_to_same, error]
    pairs: {Rescaled vs. plain: [hinge/rescaled, hinge/plain]}
  - {kind: scores, name: held-out-per-set, title: 0-1 loss on each held-out set, metric: error,
     columns: [hidden], sd: false, detail: true}
  - {kind: scores, name: condition-numbers, title: Condition numbers, metric: condition,
     columns: [conditioning], sd: false, bold: false, detail: true}

plots:
  - {kind: scatter, name: against-forest, metric: error, a: hidden/nnn-c, b: hidden/rf100}
  - {kind: scatter, name: hinge, title: The squared hinge with and without the rescaling,
     metric: iterations_to_same, a: hinge/rescaled, b: hinge/plain}
  - {kind: conditioning, name: conditioning, pairs: {Naive Bayes: *bayes, Jacobi: *jacobi},
     notes: *point}
  - {kind: attributes, name: attributes, title: Attribute weights on two development sets,
     of: [table1/nnn-c, table1/nnn], sets: [dna_small, primary_tumor]}
