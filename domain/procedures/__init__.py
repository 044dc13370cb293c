"""Decisions that span aggregates: moves, sessions, scenes, bonds, levels and respawns."""
