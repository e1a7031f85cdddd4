"""The numbers of the `pca` scene."""
