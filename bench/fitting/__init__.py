"""Fits the weights of the decision to labelled text: `python -m bench.fitting sv`."""
