"""Lecture animations of gradient descent and PCA."""
