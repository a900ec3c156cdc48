"""Pictures of fitted models, in Matplotlib alone."""
