"""Objectives, optimisers, descent and PCA: arrays in, arrays out."""
