# Sourced by ./run.
