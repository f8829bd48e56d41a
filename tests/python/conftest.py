import tempfile

from hypothesis import HealthCheck, configuration, settings

configuration.set_hypothesis_home_dir(f"{tempfile.gettempdir()}/foothill-hypothesis")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
