"""Candidate pairs from layout, tables, categories, patterns, definitions and appositions."""
