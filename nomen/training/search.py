"""A random search over learning rate, weight decay and warm-up."""

from dataclasses import replace

import optuna

from nomen.errors import NomenError
from nomen.training.loop import Trainer, mean_of
from nomen.training.preparation import prepare, read_material
from nomen.training.recipe import Recipe
from nomen.training.run import say

# The grid of KBLab's SUCX study. Its rates, 2e-5 to 8e-5 around 5e-5, become multiples of the recipe's own.
_RATE_FACTORS = (0.4, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6)
_WEIGHT_DECAYS = (0.0, 0.05, 0.1, 0.15)
_WARMUPS = (0.0, 0.04, 0.08, 0.12)


def search(recipe: Recipe, trials: int, *, stop_early: bool = False) -> Recipe:
    """The recipe with the best settings found. Its own are the first trial."""
    if recipe.sequential:
        raise NomenError("a search trains on the corpora jointly; leave out --sequential")
    material = read_material(recipe)
    if not material.dev:
        raise NomenError("a search needs sentences to score on; give --dev")
    own = {name: getattr(recipe, name) for name in ("learning_rate", "weight_decay", "warmup")}
    grids = ([float(f"{recipe.learning_rate * f:.3g}") for f in _RATE_FACTORS], _WEIGHT_DECAYS, _WARMUPS)
    space = {name: sorted({own[name], *grid}) for name, grid in zip(own, grids, strict=True)}

    def objective(trial: optuna.Trial) -> float:
        def report(epoch: int, scores: dict[str, float]) -> None:
            trial.report(mean_of(scores), epoch)
            if 0 < epoch < recipe.epochs and trial.should_prune():
                raise optuna.TrialPruned

        tried = replace(recipe, **{name: trial.suggest_categorical(name, values) for name, values in space.items()})
        progress = Trainer(*prepare(tried, material), tried).run(None, report)
        return mean_of(progress.history[progress.best_epoch])

    def tell(_: optuna.Study, trial: optuna.trial.FrozenTrial) -> None:
        settings = ", ".join(f"{name} {value:g}" for name, value in trial.params.items())
        stopped = ", stopped early" if trial.state is optuna.trial.TrialState.PRUNED else ""
        say(f"trial {trial.number + 1}/{trials}: {settings}: {trial.value or 0:.1f}{stopped}")

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    pruner = optuna.pruners.SuccessiveHalvingPruner(1, 2) if stop_early else optuna.pruners.NopPruner()
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.RandomSampler(recipe.seed), pruner=pruner)
    study.enqueue_trial(own)
    study.optimize(objective, trials, callbacks=[tell])
    return replace(recipe, **study.best_params)
