"""Encoding, preparation and model families. Estimators follow scikit-learn's contract."""
