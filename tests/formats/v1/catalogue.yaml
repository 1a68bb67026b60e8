format: 1
datasets:
  ward: {file: {path: rows.csv}, read: {target: diagnosis}, shape: [40, 4, 3]}
