"""A slow, literal implementation of docs/model.md, which the product is tested against.

It imports nothing from the product. Genomes are lists of characters, every guess is really made,
NK tables are written out in full, and chance comes from Python's `random`.
"""
