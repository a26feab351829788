"""Answers from pmvalsampsize, which is not a dependency. Run from this folder, with it installed."""

import json
from importlib.metadata import version
from pathlib import Path

from pmvalsampsize.pmvalsampsize import pmvalsampsize

PLANS = [(0.018, 0.8, -5, 2.5), (0.3, 0.75, -1, 1.1), (0.5, 0.9, 0, 2.3)]

plans = []
for prevalence, auc, mean, sd in PLANS:
    sizes = pmvalsampsize("b", prevalence=prevalence, cstatistic=auc, lpnormal=(mean, sd), noprint=True)
    criteria = [int(row[1]) for row in sizes["results_table"][:3]]
    plans.append({"prevalence": prevalence, "auc": auc, "log_odds": [mean, sd], "criteria": criteria})
answers = {"versions": {"pmvalsampsize": version("pmvalsampsize")}, "plans": plans}
Path("validation_size_answers.json").write_text(json.dumps(answers) + "\n")
