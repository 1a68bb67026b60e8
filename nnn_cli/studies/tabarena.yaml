format: 3
name: tabarena
title: TabArena as of June 2026, first split of 29 classification sets
about: >-
  TabArena is a public benchmark of models for tables. We enter our own classifier, at its normal
  effort (nnn-stack) and its high one (nnn-stack-high), in the league of June 2026, which newer
  pretrained models now lead. The claims are ours. "Twins" are the data sets that share a source
  with those on which earlier recipes were developed.
references: [erickson2025]
source: >-
  TabArena (Erickson et al., 2025), "lite" results of github.com/autogluon/tabarena at commit
  29bdbf9c.
notes:
  - >-
    This is one split, the first, of 29 of TabArena's 38 classification sets, so neighbouring places
    mean little. The error is 1 - AUC with two classes, and log loss with more. The figure of each
    stack is the mean over three seeds.
  - >-
    The rivals' times are from other machines and, for the _GPU methods and the pretrained ones,
    from a GPU. They are for training, while ours include prediction. Each published model is the mean of eight fits on inner folds. "tuned" is the best of
    200 settings, and "tuned + ensemble" a weighted mean of them. Where a method could not run on a
    set, its figure is the one that TabArena filled in.
  - >-
    Both recipes were chosen on other sets and frozen before this run. But earlier recipes and
    prototypes had been run on these sets, and what they showed prompted later work, so the figures
    are a little optimistic. The twins share a source with sets of our suites, on which the earlier
    recipes were developed.
  - >-
    The report in the repository was made from copies of the tasks that were rebuilt from their
    public sources, and not compared with OpenML's files. The folds were rebuilt too, and those of
    polish_companies_bankruptcy could not be corroborated.

metric: &error by_classes(two='auc_error', more='log_loss')

published:
  *error : &table
    url: https://raw.githubusercontent.com/autogluon/tabarena/29bdbf9c16e8d7363a365ab619c5ba0311691dc7/packages/tabflow_slurm/experiments/eval_output/example_tabarena_v0pt1_local/subsets/lite/results_per_split.csv
    sha256: 1f6c9a570c74d1b216cc83c1361edb28165f37d0c5e75afabfee5c4f2107e301
    folder: tabarena
    long: [dataset, method, metric_error]
    without: "[Rerun]"
  seconds: {<<: *table, long: [dataset, method, time_train_s]}

names:
  anneal: openml-task:363614
  blood-transfusion-service-center: openml-task:363621
  diabetes: openml-task:363629
  credit-g: openml-task:363626
  maternal_health_risk: openml-task:363685
  qsar-biodeg: openml-task:363696
  website_phishing: openml-task:363707
  Fitness_Club: openml-task:363671
  MIC: openml-task:363711
  Is-this-a-good-customer: openml-task:363682
  Marketing_Campaign: openml-task:363684
  seismic-bumps: openml-task:363700
  splice: openml-task:363702
  students_dropout_and_academic_success: openml-task:363704
  churn: openml-task:363623
  polish_companies_bankruptcy: openml-task:363694
  coil2000_insurance_policies: openml-task:363624
  Bank_Customer_Churn: openml-task:363619
  heloc: openml-task:363676
  jm1: openml-task:363712
  E-CommereShippingData: openml-task:363632
  online_shoppers_intention: openml-task:363691
  in_vehicle_coupon_recommendation: openml-task:363681
  HR_Analytics_Job_Change_of_Data_Scientists: openml-task:363679
  credit_card_clients_default: openml-task:363627
  Amazon_employee_access: openml-task:363613
  bank-marketing: openml-task:363618
  Diabetes130US: openml-task:363630
  GiveMeSomeCredit: openml-task:363673

groups:
  Others:
    datasets: &all [
      anneal, blood-transfusion-service-center, diabetes, credit-g, maternal_health_risk,
      qsar-biodeg, website_phishing, Fitness_Club, MIC, Is-this-a-good-customer,
      Marketing_Campaign, seismic-bumps, splice, students_dropout_and_academic_success, churn,
      polish_companies_bankruptcy, coil2000_insurance_policies, Bank_Customer_Churn, heloc, jm1,
      E-CommereShippingData, online_shoppers_intention, in_vehicle_coupon_recommendation,
      HR_Analytics_Job_Change_of_Data_Scientists, credit_card_clients_default,
      Amazon_employee_access, bank-marketing, Diabetes130US, GiveMeSomeCredit]
    without: [
      anneal, blood-transfusion-service-center, diabetes, credit-g, qsar-biodeg, splice,
      students_dropout_and_academic_success, heloc, jm1, in_vehicle_coupon_recommendation,
      credit_card_clients_default, bank-marketing]

family: pair  # each claim asks about one pair, chosen beforehand

experiments:
  entries: {datasets: *all, first_splits: 1, runs: 3, models: [nnn-stack-high, nnn-stack]}
  checks:
    datasets: *all
    first_splits: 1
    models:
      first-seed: nnn-stack
      pool: nnn-stack(combiner='pool')
      lightgbm: lightgbm
      rf100: rf100
  # On MIC, with eight classes and mostly nominal columns, CatBoost needs over 25 minutes.
  slow: {datasets: *all, without: MIC, first_splits: 1, models: [catboost]}

quick:
  runs: 1
  datasets: [blood-transfusion-service-center, diabetes, maternal_health_risk, Fitness_Club]

claims:
  - &ahead
    kind: places
    text: nnn-stack-high is ahead in mean rank of every method of June 2026 that is not pretrained
    of: nnn-stack-high
    among: [
      "published/AutoGluon 1.4 (best, 4h)", published/CAT (default), published/CAT (tuned),
      published/CAT (tuned + ensemble), published/EBM (default), published/EBM (tuned),
      published/EBM (tuned + ensemble), published/FASTAI (default), published/FASTAI (tuned),
      published/FASTAI (tuned + ensemble), published/GBM (default), published/GBM (tuned),
      published/GBM (tuned + ensemble), published/KNN (default), published/KNN (tuned),
      published/KNN (tuned + ensemble), published/LR (default), published/LR (tuned),
      published/LR (tuned + ensemble), published/MNCA_GPU (default), published/MNCA_GPU (tuned),
      published/MNCA_GPU (tuned + ensemble), published/NN_TORCH (default),
      published/NN_TORCH (tuned), published/NN_TORCH (tuned + ensemble), published/PB (default),
      published/PB (tuned), published/PB (tuned + ensemble), published/REALMLP_GPU (default),
      published/REALMLP_GPU (tuned), published/REALMLP_GPU (tuned + ensemble),
      published/RF (default), published/RF (tuned), published/RF (tuned + ensemble),
      published/TABM_GPU (default), published/TABM_GPU (tuned),
      published/TABM_GPU (tuned + ensemble), published/XGB (default), published/XGB (tuned),
      published/XGB (tuned + ensemble), published/XRFM_GPU (default), published/XRFM_GPU (tuned),
      published/XRFM_GPU (tuned + ensemble), published/XT (default), published/XT (tuned),
      published/XT (tuned + ensemble)]
  - {<<: *ahead, text: "So it is without the twins", sets: Others}
  - {kind: places, text: It is ahead of the pretrained methods too, of: nnn-stack-high}
  - {kind: ratio, text: "It takes at most 10 times the CPU time of nnn-stack", metric: cpu_seconds,
     a: nnn-stack-high, b: nnn-stack, at_most: 10, by: geometric_mean}
  - {kind: wins, text: It beats nnn-stack, a: nnn-stack-high, b: nnn-stack, at_least: significant}
  - {kind: wins, text: "In nnn-stack, the NNN adds to a plain log pool of the same components",
     a: first-seed, b: pool, at_least: significant}

tables:
  - &league {kind: league, name: league, title: The league of June 2026, top: 14, of: entries}
  - &without-twins {<<: *league, name: league-without-twins, sets: Others,
                    title: The league of June 2026 without twins of development data}
  - kind: contrasts
    name: leaders
    title: nnn-stack-high against the leaders
    metrics: [*error]
    pairs:
      TabICLv2: [nnn-stack-high, published/TABICLV2 (default)]
      TabPFN-3: [nnn-stack-high, published/TA-TABPFN-3 (default)]
      AutoGluon 1.5: [nnn-stack-high, "published/AutoGluon 1.5 (extreme, 4h)"]
      AutoGluon 1.4: [nnn-stack-high, "published/AutoGluon 1.4 (best, 4h)"]
      RealMLP, ensembled: [nnn-stack-high, published/REALMLP_GPU (tuned + ensemble)]
      CatBoost, ensembled: [nnn-stack-high, published/CAT (tuned + ensemble)]
      nnn-stack: [nnn-stack-high, nnn-stack]
  - {kind: contrasts, name: combiner, title: What the NNN adds to the log pool in nnn-stack,
     metrics: [*error], pairs: {With vs. without the NNN: [first-seed, pool]}}
  - kind: contrasts
    name: harness
    title: Our fits of three defaults against their published figures
    metrics: [*error]
    pairs:
      CatBoost: [catboost, published/CAT (default)]
      LightGBM: [lightgbm, published/GBM (default)]
      Forest: [rf100, published/RF (default)]
    notes: >-
      Ours are single fits at each library's defaults, with no early stopping. Theirs are bagged
      eight times, with AutoGluon's settings and, for the boosters, early stopping. Theirs should
      therefore be better, most of all where a library's defaults overfit.
  - {kind: totals, name: time, title: Our models over all sets, metrics: [*error, cpu_seconds]}
  - {kind: scores, name: per-set, title: Our errors on each set, detail: true}

plots:
  - &time {kind: trade_off, name: rank-against-time, by: rank, of: [entries, published],
           title: Mean rank against time in the league of June 2026}
  - {<<: *time, name: rank-against-time-without-twins, sets: Others,
     title: "Mean rank against time without twins, June 2026"}

guests:
  join: entries
  tables:
    - {<<: *league, of: []}
    - {<<: *without-twins, of: []}
    - {kind: scores, name: per-set, title: Errors on each set}
  plots: [{<<: *time, of: [yours, published]}]
