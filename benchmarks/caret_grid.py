"""The 45-model grid beside caret, on the same rows, variable sets, grids, folds and cores.

Both sides impute by kNN in each fold, tune every model, and refit it at its best setting. Loading libraries is
left out on both sides; starting workers is not. Needs R with the packages that caret_grid.R loads.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from clinsift.models.encoding import get_column_indices
from clinsift.selection import families
from clinsift.studies import bacteraemia
from clinsift.studies.bacteraemia.published import cross_validate_models, make_plan, tune_models


def make_caret_spec(model, plan, width):
    """The same model in caret's terms. `width` is the number of columns that it is fitted on."""
    match family := model.family:
        case families.TreeFamily():
            method, grid = "rpart", {"cp": family.complexities}
        case families.ForestFamily():
            mtry_values = {family.make_estimator(index, width, 0).tried for index in range(len(family.mtry_fractions))}
            method, grid = "rf", {"mtry": sorted(mtry_values)}
        case families.BoostingFamily():
            method = "gbm"
            grid = {"interaction.depth": family.split_counts, "n.trees": family.tree_counts}
            grid |= {"shrinkage": [family.learning_rate], "n.minobsinnode": [10]}
        case families.SvmFamily():
            method, grid = "svmLinear2", {"cost": family.costs}
        case _:
            method, grid = "glm", {}
    columns = [f"x{index}" for index in get_column_indices(plan.training_sample.columns, model.variable_set.variables)]
    return {"method": method, "grid": grid, "columns": columns, "pca": bool(model.variable_set.basis)}


def run_caret(plan, folds, parameters):
    sample = plan.training_sample
    fitted = plan.grid.select_candidates([model.make_candidates()[0] for model in plan.models]).fit(sample, 0)
    models = []
    for model in plan.models:
        prepared = fitted.prepared_sets[model.variable_set]
        plain_width = sample.get_variable_block(*prepared.variables).shape[1]
        width = prepared.steps[-1].loadings.shape[1] if model.variable_set.basis else plain_width
        models.append(make_caret_spec(model, plan, width))
    settings = parameters.model_dump(include={"jobs", "trees", "neighbours", "pca_variance"})
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        pd.DataFrame(sample.X).add_prefix("x").assign(y=sample.y).to_csv(directory / "train.csv", index=False)
        (directory / "plan.json").write_text(json.dumps(settings | {"folds": folds.tolist(), "models": models}))
        command = ["Rscript", Path(__file__).with_suffix(".R"), directory]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return json.loads((directory / "caret.json").read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="kdhtb_simulated")
    parser.add_argument("--events", default=0)
    parser.add_argument("--repeats", default=5)
    parser.add_argument("--jobs", default=2)
    parameters = bacteraemia.Parameters.parse(vars(parser.parse_args()) | {"profile": "paper"})
    patients = bacteraemia.load(parameters)
    plan = make_plan(patients, bacteraemia.explore(patients, parameters), parameters)

    started = time.perf_counter()
    predictions = cross_validate_models(plan, plan.models, parameters)
    tuned = tune_models(plan.models, predictions)
    plan.grid.select_candidates([result.candidate for result in tuned]).fit(plan.training_sample, 0)
    seconds = time.perf_counter() - started
    caret = run_caret(plan, predictions.folds, parameters)

    aucs = pd.DataFrame({"clinsift": [result.cv_auc for result in tuned], "caret": caret["aucs"]})
    row_count = len(plan.training_sample)
    print(f"{len(plan.models)} models on {row_count} rows, {parameters.repeats} × {parameters.folds} folds")
    print(f"clinsift {seconds:.1f} s, caret {caret['seconds']:.1f} s: {caret['seconds'] / seconds:.1f}× as fast")
    print(aucs.groupby(np.array([model.family.label for model in plan.models])).mean().round(4))
    print(f"Mean CV AUC: clinsift {aucs['clinsift'].mean():.4f}, caret {aucs['caret'].mean():.4f}")


if __name__ == "__main__":
    main()
