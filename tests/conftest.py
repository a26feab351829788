"""Settings that every test shares."""

from hypothesis import HealthCheck, settings

# The same few examples on every run. No deadline: the first call of a compiled kernel is slow.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
