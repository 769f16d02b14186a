"""The parameters: their declarations, the presets, and the checks on what a user gives."""
