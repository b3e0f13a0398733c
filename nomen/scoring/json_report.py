"""A comparison's results for scripts. Figures are shares from 0 to 1."""

from dataclasses import asdict
from typing import Any

from nomen.core.document import Entity
from nomen.scoring.alignment import CORRECT, OUTCOMES
from nomen.scoring.tally import MEASURES, Tally


def as_json(tally: Tally, with_disagreements: bool) -> dict[str, Any]:
    scheme, outcomes = tally.labelling.scheme, tally.outcomes
    record: dict[str, Any] = {
        "version": 1,
        "scheme": scheme.name if scheme else None,
        "lang": max(tally.languages, key=tally.languages.__getitem__, default=None),
        "languages": dict(tally.languages.most_common()),
        "documents": tally.documents,
        "tokens": tally.tokens,
        **{name.lower(): tally.measure(name).as_dict() for name in MEASURES},
        "by_type": by_type.as_dict() if (by_type := tally.by_type()) else None,
        "f1_interval": tally.interval(),
        "labels": {label: score.as_dict() for label, score in tally.by_label().items()},
        "not_scored": tally.left_out,
        "outcomes": {outcome: outcomes[outcome] for outcome in OUTCOMES},
        "subtypes": {"correct": tally.same_subtype[True], "compared": tally.same_subtype.total()},
        "confidence": {"gap": tally.calibration.gap, "bins": list(map(asdict, tally.calibration.bins))}
        if tally.calibration.names
        else None,
        "confusion": [
            {"gold": gold or None, "predicted": predicted or None, "count": count}
            for (gold, predicted), count in tally.confusion().most_common()
        ],
        "stages": _sources(tally, with_rule=False),
        "rules": _sources(tally, with_rule=True),
        "inconsistent": tally.inconsistent(),
    }
    if with_disagreements:
        record["disagreements"] = [
            {
                "document": found.document,
                "outcome": found.pair.outcome,
                "gold": _entity(found.pair.gold),
                "predicted": _entity(found.pair.predicted),
                "context": found.context,
            }
            for found in tally.disagreements
        ]
    return record


def _sources(tally: Tally, with_rule: bool) -> list[dict[str, Any]]:
    return [
        {"stage": stage}
        | ({"rule": rule} if with_rule else {})
        | {"hits": counts.total(), "precision": counts[CORRECT] / counts.total(), "outcomes": counts}
        for (stage, rule), counts in tally.by_source(with_rule).items()
    ]


def _entity(entity: Entity | None) -> dict[str, Any] | None:
    return (
        {name: getattr(entity, name) for name in ("start", "end", "text", "label", "method", "rule")}
        if entity
        else None
    )
