"""Writes two made-up clinical tables: 150 patients with 4 visits each, one patient in 8 ill."""

import numpy as np
import pandas as pd

N_PATIENTS, N_VISITS = 150, 4


def clinic(effect):
    """`effect` is how far the illness moves the marker, in standard deviations."""
    random = np.random.default_rng(0)
    ill = np.arange(N_PATIENTS) % 8 == 0
    patients = pd.DataFrame(
        {
            "patient_id": [f"P{number:03}" for number in range(N_PATIENTS)],
            "age": random.integers(30, 80, N_PATIENTS),
            "weight": random.normal(75, 12, N_PATIENTS),
            "marker": random.normal(effect * ill, 1),
            "smoker": random.choice(["no", "yes"], N_PATIENTS),
            "diagnosis": np.where(ill, "ill", "healthy"),
        }
    )
    visits = patients.loc[patients.index.repeat(N_VISITS)].copy()
    visits["weight"] += random.normal(0, 0.5, len(visits))
    visits["marker"] += random.normal(0, 0.1, len(visits))
    return visits.round(2)


clinic(effect=2).to_csv("clinic.csv", index=False)
clinic(effect=0).to_csv("noise.csv", index=False)
