"""A population with a proxy and a suppressor variable, on which univariate selection fails."""

import pandas as pd

from clinsift.teaching.lessons.population import Population, make_correlation_matrix


def make_selection_population(noise_variables: int, correlation: float, best_auc: float, seed: int) -> Population:
    """Proxy correlates with Strong and has no effect. Hidden correlates with Blurred and has equal class means."""
    effects = {"Strong": 0.9, "Blurred": 1.0, "Weak": 0.35, "Hidden": -correlation, "Proxy": 0.0}
    effects |= {f"Noise {number + 1}": 0.0 for number in range(noise_variables)}
    pairs = {("Strong", "Proxy"): correlation, ("Blurred", "Hidden"): correlation}
    matrix = make_correlation_matrix(list(effects), pairs)
    return Population(pd.Series(effects), 0.3, seed, matrix).scale_to_auc(best_auc)
