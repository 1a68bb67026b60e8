format: 3
name: hundreds
title: Do we need hundreds of classifiers?
about: >-
  A paper of 2014 compared 179 classifiers, and found random forests the best. We check its abstract
  against its own table, refit some of its models, and enter ours in its league. "Twins" are the
  data sets that share a source with those on which our models were developed.
references: [fernandez2014]
source: Fernández-Delgado, Cernadas, Barro and Amorim, JMLR 15 (2014) 3133-3181.
notes:
  - >-
    The paper gives the accuracy of 179 classifiers on 121 data sets, and its claims are judged on
    that whole table. It was read from a third party's copy of the authors' results. The claims are
    those of the abstract; the protocol is taken from the data files and public code that reads them.
  - >-
    Our fits use the 99 sets that come with the authors' four splits, and a figure is the mean of
    the four. These are not cross-validation. Each tests about a quarter of the rows, drawn anew, so
    the test sets overlap and on average 32% of a set's rows are never tested.
  - >-
    22 sets are left out of our fits. Five are not in the copy of the data: adult, connect-4,
    miniboone, musk-2 and statlog-shuttle. Seventeen have a training file and a test file in place
    of the four splits. In eleven of those, only one of the two files is standardized, which makes
    nonsense of any model: annealing, hayes-roth, hill-valley, horse-colic, image-segmentation,
    monks-1, monks-2, monks-3, soybean, spect and spectf. The other six are audiology-std,
    conn-bench-vowel-deterding, optical, pendigits, statlog-landsat and thyroid.
  - >-
    The files hold nominal attributes as numbers, standardized over all rows, and every model gets
    them so. The authors chose settings on two halves of all rows, so their tuned figures saw test
    labels. Ours did not, unless a table says so.
  - >-
    nnn-c and nnn-stack were developed on the uci and table1 suites, and their recipes were frozen
    before this study. A twin is a set with the same source as one in those suites, so only the
    league without twins is free of that choice. A prototype of both had been tried on 78 of the 99,
    and two of the stack's components are quicker forms of ones that were developed on a few of them.

published: {accuracy: hundreds-published.csv}
empty: mean

groups:
  Twins:
    datasets: &twins
      - hundreds/abalone
      - hundreds/balance-scale
      - hundreds/breast-cancer-wisc
      - hundreds/car
      - hundreds/chess-krvkp
      - hundreds/congressional-voting  # house_votes
      - hundreds/conn-bench-sonar-mines-rocks
      - hundreds/contrac  # cmc
      - hundreds/credit-approval
      - hundreds/cylinder-bands
      - hundreds/dermatology
      - hundreds/echocardiogram
      - hundreds/glass
      - hundreds/haberman-survival
      - hundreds/heart-cleveland
      - hundreds/heart-hungarian
      - hundreds/hepatitis
      - hundreds/ionosphere
      - hundreds/iris
      - hundreds/led-display
      - hundreds/lenses
      - hundreds/letter
      - hundreds/lung-cancer
      - hundreds/lymphography
      - hundreds/magic
      - hundreds/molec-biol-promoter
      - hundreds/molec-biol-splice
      - hundreds/mushroom
      - hundreds/musk-1
      - hundreds/nursery
      - hundreds/page-blocks
      - hundreds/pima
      - hundreds/post-operative
      - hundreds/primary-tumor
      - hundreds/spambase
      - hundreds/statlog-australian-credit  # credit_approval again
      - hundreds/statlog-german-credit
      - hundreds/statlog-heart  # most of cleveland's rows
      - hundreds/statlog-image  # segment
      - hundreds/statlog-vehicle
      - hundreds/synthetic-control  # syncon
      - hundreds/teaching  # tae
      - hundreds/tic-tac-toe
      - hundreds/wall-following
      - hundreds/waveform  # waveform's generator, without the noise
      - hundreds/waveform-noise
      - hundreds/wine
      - hundreds/yeast
      - hundreds/zoo
  Others: {suite: hundreds, without: *twins}
  Unsampled: {suite: hundreds, max_rows: 2000}

family: pair  # each claim asks about one pair, chosen beforehand

experiments:
  entries: {suite: hundreds, models: [nb, nnn, wanbia-c-mse, nnn-c, nnn-stack]}
  refits:
    suite: hundreds
    models:
      lda: sklearn.discriminant_analysis.LinearDiscriminantAnalysis
      rf100: rf100
      svm: &svm svm(search_rows=2000)
      knn: knn(weights='uniform', search_rows=2000)
      logistic: sklearn.linear_model.LogisticRegression(C=1e8, max_iter=1000)
  leaky: {suite: hundreds, tuning: once, models: {svm-leaky: *svm}}

quick:
  runs: 1
  datasets: [hundreds/blood, hundreds/breast-tissue, hundreds/ecoli, hundreds/energy-y1,
             hundreds/fertility, hundreds/glass, hundreds/ilpd-indian-liver, hundreds/ionosphere,
             hundreds/iris, hundreds/parkinsons, hundreds/pima, hundreds/seeds,
             hundreds/statlog-vehicle, hundreds/vertebral-column-3clases, hundreds/wine]

claims:
  - {kind: stands, text: "Abstract: the best forest, parRF_caret, has 94.1% of the maximum accuracy",
     of: published/parRF_caret, by: share, value: 0.941, sets: published}
  - {kind: stands, text: "Abstract: it is above 90% of the maximum on 84.3% of the sets",
     of: published/parRF_caret, by: near_best, value: 0.843, sets: published}
  - {kind: stands, text: "Abstract: the Gaussian SVM, svm_C, has 92.3% of the maximum accuracy",
     of: published/svm_C, by: share, value: 0.923, sets: published}
  - {kind: not_significant, text: "Abstract: the difference between these two is not significant",
     a: published/parRF_caret, b: published/svm_C, sets: published}
  - kind: places
    text: "Abstract: three of the best five are random forests"
    of: [published/parRF_caret, published/rf_caret, published/rforest_R, published/RRF_caret,
         published/RRFglobal_caret, published/cforest_caret, published/RandomForest_weka]
    top: 5
    at_least: 3
    sets: published
  - {kind: places, text: "parRF_caret stays first when failed runs are skipped",
     of: published/parRF_caret, by: share, empty: skip, sets: published}
  - {kind: close, text: "scikit-learn's LDA gives lda_R to the printed digit on 33 sets or more",
     a: lda, b: published/lda_R, within: 0.0005, at_least: 33}
  - {kind: wins, text: "Tuning on rows that are later tested raises the SVM's accuracy",
     a: svm-leaky, b: svm, at_least: significant}
  - {kind: places, text: "nnn-stack comes first by mean rank", of: nnn-stack}
  - {kind: places, text: "nnn-stack comes first by share of the best", of: nnn-stack, by: share}
  - {kind: places, text: "Without the twins, nnn-stack comes first by mean rank",
     of: nnn-stack, sets: Others}

tables:
  - &league {kind: league, name: league, title: The league, top: 5, of: entries}
  - &without-twins {<<: *league, name: league-without-twins, sets: Others,
                    title: The league without twins of development data}
  - {kind: empty_cells, name: failed-runs, sets: published,
     title: The published order under each treatment of failed runs}
  - kind: agreement
    name: refits
    title: Our refits against the printed accuracies
    within: [0.001, 0.01, 0.02, 0.05]
    pairs:
      lda: published/lda_R
      rf100: published/rforest_R
      svm: published/svm_C
      svm-leaky: published/svm_C
      knn: published/knn_R
      logistic: published/Logistic_weka
    notes: >-
      Only LDA has no settings and no seed. The others are the same kind of model as the published
      one, with our own grids and defaults. Of ours, only svm-leaky leaks.
  - &leak
    kind: contrasts
    name: leak
    title: What tuning on tested rows is worth to the SVM
    metrics: [accuracy]
    pairs: {Leaky vs. inside the training rows: [svm-leaky, svm]}
    notes: >-
      Both search the same 20 settings, on a sample of 2,000 rows where there are more. The leaky
      one trains on the first of the authors' two halves of all rows and scores on the second,
      while the other cross-validates its training rows. One split is the noisier guide, so this is
      the worth of their whole procedure, not of the leak alone. A larger grid might gain more.
  - {<<: *leak, name: leak-unsampled, sets: Unsampled, notes: [],
     title: "The same on the sets of up to 2,000 rows, where neither search takes a sample"}
  - &per-set {kind: scores, name: entries-per-set, title: Accuracy (%) of our entries on each set,
              columns: [entries, published/parRF_caret, published/svm_C], mark: Twins, detail: true}
  - kind: scores
    name: refits-per-set
    title: Accuracy (%) of the refits on each set
    bold: false
    summary: false
    detail: true
    columns: [lda, published/lda_R, rf100, published/rforest_R, svm, svm-leaky, published/svm_C,
              knn, published/knn_R, logistic, published/Logistic_weka]
  - {kind: league, name: published-league, title: "The published table: all 179 on all 121 sets",
     of: published, sets: published, top: 179, detail: true}

plots:
  - {kind: scatter, name: refit-lda, a: lda, b: published/lda_R}
  - {kind: scatter, name: refit-forest, a: rf100, b: published/rforest_R}
  - {kind: scatter, name: refit-svm, a: svm, b: published/svm_C}
  - {kind: scatter, name: refit-knn, a: knn, b: published/knn_R,
     notes: "Titanic has only 14 distinct rows, so it all depends on how ties are broken."}
  - {kind: scatter, name: refit-logistic, a: logistic, b: published/Logistic_weka}
  - {kind: scatter, name: leak, a: svm-leaky, b: svm}
  - {kind: scatter, name: stack, a: nnn-stack, b: published/parRF_caret, sets: [Others, Twins]}

guests:
  join: entries
  tables:
    - {<<: *league, of: []}
    - {<<: *without-twins, of: []}
    - {<<: *per-set, name: per-set, title: Accuracy (%) on each set,
       columns: [yours, published/parRF_caret, published/svm_C]}
