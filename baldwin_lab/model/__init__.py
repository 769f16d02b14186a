"""The model: parameters, landscapes, learning, breeding and statistics."""
