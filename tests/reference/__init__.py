"""Results of other implementations of the model, and the comparison with them."""
