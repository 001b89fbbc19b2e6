"""Designing, mustering, training and forming units."""
