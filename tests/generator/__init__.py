"""Seeded random Java programs, on which the compiler must agree with the interpreter."""
