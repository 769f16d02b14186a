"""The class board: where the students' predictions and runs gather."""
