"""What a researcher would write instead of using Baldwin Lab, to compare its speed with.

Each function simulates one run and returns a row of numbers for each generation. The defaults
are Hinton and Nowlan's settings on the needle, and Curran's on NK.
"""

NEEDLE_COLUMNS = ("mean_fitness", "correct_alleles", "incorrect_alleles", "plastic_alleles")
NK_COLUMNS = ("mean_fitness", "plastic_alleles")
