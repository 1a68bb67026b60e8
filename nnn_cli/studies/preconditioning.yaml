format: 3
name: preconditioning
title: Preconditioning an artificial neural network using naive Bayes
about: >-
  Zaidi, Petitjean and Webb claim that a linear model trains faster if naive Bayes rescales its
  weights. Unscaled, it is called LR when it minimizes log loss (CLL), and ANN when it minimizes
  squared error (MSE). Rescaled, it is called WANBIA-C. "Once" means that numbers were binned on all
  rows, which leaks test labels, and "fold" that they were binned on training rows.
references: [zaidi2016, zaidi2013]
source: Zaidi, Cerquides, Carman and Webb, JMLR 14 (2013), over 20 rounds of 2-fold CV.
significance: sign  # as in the slides
notes:
  - >-
    The published win-draw-loss counts are from the slides of Zaidi, Petitjean and Webb. The slides
    do not list their data; we use 72 of the 73 sets of the JMLR paper, whose sizes match theirs.
    Localization is absent, so Big has 11 sets against the slides' 12.
  - >-
    Verdicts use the experiment "once", in which cut points are learned on all rows, as the
    published figures evidently were. That leaks test labels. "fold" learns them on training rows.
    The forest runs on one-hot bins unless it is called raw.

groups:
  All: {suite: uci}
  Big: {suite: big}

family: pair  # each claim asks about one pair, chosen beforehand

experiments:
  once: &protocol
    suite: uci
    folds: 2
    runs: 5
    stratify: false
    discretize: once
    models:
      nb: nb
      lr: lr
      ann: ann
      wanbia-c-cll: wanbia-c-cll
      wanbia-c-mse: wanbia-c-mse
      wanbia-cll: wanbia-cll
      wanbia-mse: wanbia-mse
      rf100: rf100(discretize=True)
      rf100-raw: rf100
  fold: {<<: *protocol, discretize: fold}

quick:
  runs: 2
  datasets: [autos, car, glass, house_votes, iris, nursery, shuttle, sign, sonar, vowel, wine]

claims:
  - {kind: wins, text: "WANBIA-C MSE reaches the same objective as ANN in fewer iterations",
     a: once/wanbia-c-mse, b: once/ann, metric: iterations_to_same, at_least: significant}
  - {kind: wins, text: "WANBIA-C MSE reaches the same objective as ANN in less time",
     a: once/wanbia-c-mse, b: once/ann, metric: seconds_to_same, at_least: significant}
  - {kind: wins, text: "On Big sets too, it reaches the same objective in fewer iterations",
     a: once/wanbia-c-mse, b: once/ann, metric: iterations_to_same, at_least: significant, sets: Big}
  - {kind: wins, text: "WANBIA-C MSE stops after fewer iterations than ANN",
     a: once/wanbia-c-mse, b: once/ann, metric: iterations, at_least: significant}
  - {kind: wins, text: "WANBIA-C CLL reaches the same objective as LR in fewer iterations",
     a: once/wanbia-c-cll, b: once/lr, metric: iterations_to_same, at_least: significant}
  - {kind: same_speedup, text: "The rescaling helps ANN as much as it helps LR",
     pair: [once/wanbia-c-mse, once/ann], reference: [once/wanbia-c-cll, once/lr],
     metric: iterations_to_same}
  - {kind: wins, text: "MSE gives WANBIA-C lower bias than CLL does",
     a: once/wanbia-c-mse, b: once/wanbia-c-cll, metric: bias, at_least: significant}
  - {kind: wins, text: "On Big sets, MSE gives WANBIA-C lower 0-1 loss than CLL does",
     a: once/wanbia-c-mse, b: once/wanbia-c-cll, metric: error, at_least: significant, sets: Big}
  - {kind: wins, text: "On Big sets, MSE gives WANBIA-C lower RMSE than CLL does",
     a: once/wanbia-c-mse, b: once/wanbia-c-cll, metric: rmse, at_least: significant, sets: Big}
  - {kind: close, text: "Our naive Bayes is within 0.01 of the published 0-1 loss on 60 sets or more",
     a: once/nb, b: published/nb, metric: error, within: 0.01, at_least: 60}

tables:
  - kind: win_draw_loss
    name: mse-against-cll
    title: MSE against CLL
    ours: Once
    beside: Fold
    pairs:
      WANBIA-C MSE vs. WANBIA-C CLL:
        ours: [once/wanbia-c-mse, once/wanbia-c-cll]
        beside: [fold/wanbia-c-mse, fold/wanbia-c-cll]
        published:
          All: {bias: [39, 15, 18, 0.007], variance: [21, 8, 42, 0.011],
                error: [33, 12, 27, 0.519], rmse: [30, 5, 37, 0.463]}
          Big: {error: [10, 1, 1, 0.011], rmse: [8, 1, 3, 0.226]}
      ANN vs. LR:
        ours: [once/ann, once/lr]
        beside: [fold/ann, fold/lr]
        published:
          All: {bias: [36, 14, 22, 0.086], variance: [26, 7, 38, 0.168],
                error: [34, 9, 29, 0.614], rmse: [28, 4, 40, 0.181]}
          Big: {error: [8, 2, 2, 0.109], rmse: [8, 0, 4, 0.387]}
  - kind: win_draw_loss
    name: against-forest
    title: WANBIA-C MSE against the random forest
    ours: Once
    beside: Fold
    pairs:
      WANBIA-C MSE vs. RF100:
        ours: [once/wanbia-c-mse, once/rf100]
        beside: [fold/wanbia-c-mse, fold/rf100]
        published:
          All: {bias: [41, 5, 26, 0.086], variance: [32, 2, 38, 0.550],
                error: [30, 2, 40, 0.282], rmse: [27, 0, 45, 0.044]}
          Big: {error: [5, 0, 7, 0.774], rmse: [5, 0, 7, 0.774]}
  - kind: contrasts
    name: speed
    title: What the rescaling saves, all sets
    notes: The same objective is the worse of the two fits' final values, fold by fold.
    metrics: &costs [iterations_to_same, seconds_to_same, iterations, seconds]
    pairs: &rescaled
      WANBIA-C MSE vs. ANN: [once/wanbia-c-mse, once/ann]
      WANBIA-C CLL vs. LR: [once/wanbia-c-cll, once/lr]
      "The MSE pair, fold": [fold/wanbia-c-mse, fold/ann]
      "The CLL pair, fold": [fold/wanbia-c-cll, fold/lr]
  - {kind: contrasts, name: speed-big, title: "What the rescaling saves, Big sets", sets: Big,
     metrics: *costs, pairs: *rescaled, detail: true}
  - kind: contrasts
    name: other-pairs
    title: The forest on raw numbers, and one weight per attribute (nothing leaks)
    metrics: [error, rmse]
    detail: true
    pairs:
      WANBIA-C MSE vs. raw RF100: [fold/wanbia-c-mse, fold/rf100-raw]
      WANBIA-C MSE vs. WANBIA MSE: [fold/wanbia-c-mse, fold/wanbia-mse]
      WANBIA-C CLL vs. WANBIA CLL: [fold/wanbia-c-cll, fold/wanbia-cll]
  - {kind: totals, name: summary, title: "Every model, cuts learned once", of: once,
     metrics: &summary [error, rmse, log_loss, iterations, seconds, hit_limit]}
  - {kind: totals, name: summary-fold, title: "Every model, cuts learned in the folds", of: fold,
     metrics: *summary, detail: true}
  - kind: scores
    name: per-set
    title: 0-1 loss on each set, cuts learned once
    metric: error
    sd: false
    detail: true
    columns: [published/nb, once/nb, published/lr, once/lr, once/wanbia-c-cll, once/ann,
              once/wanbia-c-mse, once/wanbia-cll, once/wanbia-mse, once/rf100, once/rf100-raw]
  - kind: scores
    name: discretizing-first
    title: What discretizing before the split does to 0-1 loss
    metric: error
    sd: false
    bold: false
    detail: true
    columns:
      - {under: Naive Bayes, heading: Published, of: published/nb}
      - {under: Naive Bayes, heading: Once, of: once/nb}
      - {under: Naive Bayes, heading: Fold, of: fold/nb}
      - {under: Naive Bayes, heading: Hidden, of: fold/nb, minus: once/nb}
      - {under: WANBIA-C MSE, heading: Once, of: once/wanbia-c-mse}
      - {under: WANBIA-C MSE, heading: Fold, of: fold/wanbia-c-mse}
      - {under: WANBIA-C MSE, heading: Hidden, of: fold/wanbia-c-mse, minus: once/wanbia-c-mse}
    notes: Hidden is the error that the leak hides, fold minus once.

plots:
  - &scatter {kind: scatter, name: scatter-error, metric: error, sets: [All, Big],
              a: once/wanbia-c-mse, b: once/ann}
  - {<<: *scatter, name: scatter-time, metric: seconds}
  - {<<: *scatter, name: scatter-iterations, metric: iterations}
  - {<<: *scatter, name: scatter-same-objective, metric: iterations_to_same}
  - &curves {kind: convergence, name: convergence-mse, of: [once/wanbia-c-mse, once/ann],
             sets: [covertype, census_income, sign, shuttle]}
  - {<<: *curves, name: convergence-cll, of: [once/wanbia-c-cll, once/lr]}

published:
  error:
    abalone: {nb: 0.4794, lr: 0.4623}
    adult: {nb: 0.159, lr: 0.1274}
    anneal: {nb: 0.0361, lr: 0.0117}
    audiology: {nb: 0.3305, lr: 0.2677}
    autos: {nb: 0.2554, lr: 0.2154}
    balance_scale: {nb: 0.2594, lr: 0.2655}
    breast_wisconsin: {nb: 0.0266, lr: 0.0471}
    bupa: {nb: 0.3843, lr: 0.3843}
    car: {nb: 0.156, lr: 0.0742}
    census_income: {nb: 0.2355, lr: 0.0433}
    chess: {nb: 0.1364, lr: 0.1233}
    cleveland: {nb: 0.1693, lr: 0.1863}
    cmc: {nb: 0.4828, lr: 0.447}
    connect_4: {nb: 0.2792, lr: 0.2425}
    contact_lenses: {nb: 0.3438, lr: 0.2958}
    covertype: {nb: 0.3117, lr: 0.2571}
    credit_approval: {nb: 0.1449, lr: 0.1564}
    cylinder_bands: {nb: 0.2559, lr: 0.24}
    dermatology: {nb: 0.0201, lr: 0.0288}
    echocardiogram: {nb: 0.3206, lr: 0.3355}
    german: {nb: 0.2532, lr: 0.2575}
    glass: {nb: 0.1871, lr: 0.2007}
    haberman: {nb: 0.2714, lr: 0.2708}
    hepatitis: {nb: 0.1574, lr: 0.1923}
    horse_colic: {nb: 0.2126, lr: 0.2726}
    house_votes: {nb: 0.0976, lr: 0.0493}
    hungarian: {nb: 0.1585, lr: 0.1811}
    hypothyroid: {nb: 0.0146, lr: 0.0062}
    ionosphere: {nb: 0.0868, lr: 0.0869}
    iris: {nb: 0.0553, lr: 0.057}
    kr_vs_kp: {nb: 0.1267, lr: 0.0277}
    labor: {nb: 0.0544, lr: 0.0737}
    led: {nb: 0.2632, lr: 0.2694}
    letter: {nb: 0.2563, lr: 0.1639}
    lung_cancer: {nb: 0.5203, lr: 0.5578}
    lymphography: {nb: 0.1666, lr: 0.1986}
    magic: {nb: 0.2169, lr: 0.1538}
    mushroom: {nb: 0.0261, lr: 0.0}
    musk1: {nb: 0.1325, lr: 0.0877}
    musk2: {nb: 0.0784, lr: 0.0207}
    nettalk_phoneme: {nb: 0.3035, lr: 0.2544}
    new_thyroid: {nb: 0.0374, lr: 0.0514}
    nursery: {nb: 0.0979, lr: 0.0747}
    optdigits: {nb: 0.0763, lr: 0.0533}
    page_blocks: {nb: 0.0609, lr: 0.0368}
    pendigits: {nb: 0.1179, lr: 0.0413}
    pima_diabetes: {nb: 0.2215, lr: 0.2197}
    pioneer: {nb: 0.0036, lr: 0.0079}
    poker_hand: {nb: 0.4988, lr: 0.4988}
    post_operative: {nb: 0.3728, lr: 0.425}
    primary_tumor_arff: {nb: 0.5388, lr: 0.6444}
    promoters: {nb: 0.1387, lr: 0.1241}
    satellite: {nb: 0.1751, lr: 0.1807}
    segment: {nb: 0.0752, lr: 0.055}
    shuttle: {nb: 0.004, lr: 0.0004}
    sick: {nb: 0.0312, lr: 0.0269}
    sign: {nb: 0.3593, lr: 0.32}
    sonar: {nb: 0.1519, lr: 0.1784}
    spambase: {nb: 0.0979, lr: 0.0626}
    splice: {nb: 0.0463, lr: 0.0692}
    syncon: {nb: 0.0133, lr: 0.0102}
    tae: {nb: 0.5182, lr: 0.5351}
    thyroid: {nb: 0.1116, lr: 0.0683}
    tic_tac_toe: {nb: 0.2902, lr: 0.0247}
    vehicle: {nb: 0.3765, lr: 0.2845}
    volcanoes: {nb: 0.3309, lr: 0.3309}
    vowel: {nb: 0.3931, lr: 0.2413}
    wall_following: {nb: 0.0957, lr: 0.0118}
    waveform: {nb: 0.1918, lr: 0.147}
    wine: {nb: 0.014, lr: 0.0185}
    yeast: {nb: 0.4115, lr: 0.4064}
    zoo: {nb: 0.0713, lr: 0.0663}
