"""The Solara dashboard, its lessons and the class board."""
