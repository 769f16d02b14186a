"""What a researcher would write instead of using Baldwin Lab, as yardsticks for its speed.

Each function lives one run of individual learners and returns a row of numbers for each
generation. The defaults are Hinton and Nowlan's settings on the needle, and Curran's on NK.
"""

NEEDLE_COLUMNS = ("mean_fitness", "correct_alleles", "incorrect_alleles", "plastic_alleles")
NK_COLUMNS = ("mean_fitness", "plastic_alleles")
