"""Compiles Java and runs it on a VM, for the tests and for scripts/race."""
