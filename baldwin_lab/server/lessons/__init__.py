"""Lessons: predict, run the model, then read why. The shipped ones are in texts/."""
