"""The rule notation: its parser, its compiler and the automaton that runs all rules at once."""
