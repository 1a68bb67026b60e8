experiments:
  main: {datasets: rows.csv, models: [nb, majority], runs: 2}
