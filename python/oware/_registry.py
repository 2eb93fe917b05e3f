"""The Gymnasium ids."""

IDS = {
    "oware": "Oware-v0",
    "abapa": "OwareAbapa-v0",
    "awari-antilles": "AwariAntilles-v0",
    "awari-oracle": "AwariOracle-v0",
    "bantumi": "Bantumi-v0",
}


def register_environments() -> None:
    """Register an id for each rule set, if Gymnasium is installed."""
    try:
        import gymnasium
    except ImportError:
        return
    for rules, name in IDS.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="oware.gymnasium:OwareEnv",
                vector_entry_point="oware.gymnasium:OwareVectorEnv",
                kwargs={"rules": rules},
            )
