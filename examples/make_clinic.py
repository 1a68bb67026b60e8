"""Writes four made-up clinical tables."""

import numpy as np
import pandas as pd

N_PATIENTS, N_VISITS = 150, 4


def clinic(effect):
    """One patient in 8 is ill, which moves the marker by `effect` standard deviations."""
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


def cohort(n=1500):
    """A row for each patient of three centres. The southern one measures the marker badly."""
    random = np.random.default_rng(0)
    age, marker = random.integers(30, 90, n), random.normal(size=n)
    centre = random.choice(["east", "north", "south"], n)
    is_ill = random.logistic(size=n) < 1.5 * marker + 0.04 * (age - 60) - 1.8
    days = pd.to_timedelta(np.sort(random.integers(0, 1400, n)), "D")
    columns = {
        "admitted": (pd.Timestamp("2021-01-01") + days).strftime("%d/%m/%Y"),
        "centre": centre,
        "sex": random.choice(["female", "male"], n),
        "age": age,
        "marker": marker + (centre == "south") * random.normal(0, 1.5, n),
        "diagnosis": np.where(is_ill, "ill", "healthy"),
    }
    return pd.DataFrame(columns).round(2)


clinic(effect=2).to_csv("clinic.csv", index=False)
clinic(effect=0).to_csv("noise.csv", index=False)
cohort().to_csv("cohort.csv", index=False)
admissions = {"age": [48, 66, 81], "sex": ["female", "male", "male"], "marker": [-0.4, 0.6, None]}
pd.DataFrame(admissions).to_csv("admissions.csv", index=False)
