format: 3
name: stack
title: The NNN as a combiner of classifiers, against the forest and CatBoost
about: >-
  The stack, nnn-stack, is our own classifier. It trains five different components, and a
  Normalizing Neural Network (NNN) learns how to combine them. The claims are ours. RF100 is a
  random forest of 100 trees, and a log pool is a weighted sum of log probabilities.
references: [slezak2003]
source: >-
  Table 1 of Ślęzak, Wróblewski and Szczuka's NNN paper (m = 30, α = 2), and the StatLog project's
  best figures on the same splits.
notes:
  - >-
    The stack's recipe was developed on the uci and table1 suites, with their test figures in view,
    and was then frozen. It was judged once on the modern suite, at full size, with one run of
    2-fold cross-validation. Two of its five components are quicker forms of ones that were
    developed on some of the modern sets too.
  - >-
    The stack's error on a data set moves by about a quarter of a point with its random start, so a
    close verdict between its combiners can turn with the seed.
  - >-
    The boosting libraries run with their defaults and their own handling of nominal columns. CPU
    time is that of training and of predicting the test rows, on one thread.
  - >-
    To bound the study's cost, the tuned SVM, the log pool, the plain mean and the best component run
    on the sets of up to 7,000 rows, and StackingClassifier, which fits each component six times, on
    those of up to 1,550. The best component is the one with the lowest out-of-fold Brier score in each fit.

published:
  accuracy:
    dna_small: {nnn: 0.9534}
    dna_large: {nnn: 0.9585, statlog: 0.959}
    soybean: {nnn: 0.9114}
    sat: {nnn: 0.8296, statlog: 0.906}
    primary_tumor: {nnn: 0.4555}

groups:
  Modern: {suite: modern}

experiments:
  modern:
    <<: &protocol {suite: modern, folds: 2, runs: 1}
    models: [nnn-stack, rf100, lightgbm, xgboost]
  slow: {<<: *protocol, models: [catboost]}
  tuned: {<<: *protocol, max_rows: 7000, models: [svm]}
  plain:
    <<: *protocol
    max_rows: 7000
    models:
      pool: nnn-stack(combiner='pool')
      mean: nnn-stack(combiner='mean')
      best: nnn-stack(combiner='best')
  scikit-learn:
    <<: *protocol
    max_rows: 1550
    models: {stacking: nnn_cli.learners.stack.ScikitLearnStack}
  table1: {suite: table1, runs: 3, models: [nnn-stack, rf100]}

quick:
  runs: 1
  datasets: [blood_transfusion, parkinsons, seeds, wdbc, wholesale_channel, soybean]

claims:
  - {kind: wins, text: "The stack has lower 0-1 loss than the forest, by the sign test",
     a: modern/nnn-stack, b: modern/rf100, metric: error, test: sign}
  - {kind: wins, text: "It has lower 0-1 loss than CatBoost, by Wilcoxon's test",
     a: modern/nnn-stack, b: slow/catboost, metric: error, test: wilcoxon}
  - {kind: ratio, text: "Its CPU time is at most 5 times the forest's", by: geometric_mean,
     a: modern/nnn-stack, b: modern/rf100, metric: cpu_seconds, at_most: 5}
  - {kind: ratio, text: "Its CPU time is at most half of CatBoost's", by: geometric_mean,
     a: modern/nnn-stack, b: slow/catboost, metric: cpu_seconds, at_most: 0.5}
  - {kind: wins, text: "With the NNN, it has lower log loss than with the log pool alone",
     a: modern/nnn-stack, b: plain/pool, metric: log_loss, test: wilcoxon}
  - {kind: wins, text: "The NNN combiner has lower 0-1 loss than the plain mean",
     a: modern/nnn-stack, b: plain/mean, metric: error, test: wilcoxon}
  - {kind: wins, text: "It has lower 0-1 loss than the best single component",
     a: modern/nnn-stack, b: plain/best, metric: error, test: wilcoxon}
  - {kind: wins, text: "It has lower 0-1 loss than scikit-learn's StackingClassifier",
     a: modern/nnn-stack, b: scikit-learn/stacking, metric: error, test: wilcoxon}
  - {kind: reaches, text: "Development: the stack reaches StatLog's best on DNA, 95.9%",
     of: table1/nnn-stack, sets: dna_large, value: 0.959}
  - {kind: reaches, text: "Development: it reaches StatLog's best on SAT, 90.6%",
     of: table1/nnn-stack, sets: sat, value: 0.906}

tables:
  - kind: contrasts
    name: peers
    title: The stack against its peers
    test: wilcoxon
    metrics: [error, log_loss, auc]
    pairs: &peers
      Stack vs. RF100: [modern/nnn-stack, modern/rf100]
      Stack vs. CatBoost: [modern/nnn-stack, slow/catboost]
      Stack vs. LightGBM: [modern/nnn-stack, modern/lightgbm]
      Stack vs. XGBoost: [modern/nnn-stack, modern/xgboost]
      Stack vs. tuned SVM: [modern/nnn-stack, tuned/svm]
  - {kind: contrasts, name: time, title: CPU time of a fit, test: wilcoxon,
     metrics: [cpu_seconds], pairs: *peers}
  - kind: contrasts
    name: combiner
    title: What the NNN adds to other ways of combining the same components
    test: wilcoxon
    metrics: [error, log_loss, auc]
    pairs:
      NNN vs. log pool: [modern/nnn-stack, plain/pool]
      NNN vs. mean: [modern/nnn-stack, plain/mean]
      NNN vs. best component: [modern/nnn-stack, plain/best]
      NNN vs. StackingClassifier: [modern/nnn-stack, scikit-learn/stacking]
  - {kind: scores, name: table1, title: "Test accuracy (%) on Table 1's sets (development)",
     columns: [table1, published/nnn, published/statlog]}
  - &per-set {kind: scores, name: error-per-set, title: 0-1 loss on each set, metric: error,
              sets: Modern, columns: [modern, slow, tuned], sd: false, detail: true}
  - {<<: *per-set, name: log-loss-per-set, title: Log loss on each set, metric: log_loss}
  - {<<: *per-set, name: auc-per-set, title: AUC on each set, metric: auc}
  - {<<: *per-set, name: time-per-set, title: CPU seconds of a fit on each set, metric: cpu_seconds}
  - {<<: *per-set, name: combiners-per-set, title: 0-1 loss of each combiner,
     columns: [modern/nnn-stack, plain, scikit-learn]}

plots:
  - {kind: scatter, name: against-forest, metric: error, a: modern/nnn-stack, b: modern/rf100}
  - {kind: scatter, name: against-catboost, metric: error, a: modern/nnn-stack, b: slow/catboost}
