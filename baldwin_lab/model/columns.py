"""The statistics of a generation, by name. A column is empty (NaN) where it does not apply."""

COLUMNS = {
    "generation": "Generation",
    "mean_fitness": "Mean fitness",
    "best_fitness": "Best fitness",
    "innate_fitness": "Innate fitness",
    "plastic_alleles": "Share of ? alleles",
    "correct_alleles": "Share of correct alleles",
    "incorrect_alleles": "Share of incorrect alleles",
    "asocial_learners": "Share of asocial learners",
    "social_learners": "Share of social learners",
    "social_gene": "Share with the social gene",
    "rule_never": "Share that never copies",
    "rule_if_adaptive": "Share that copies if adaptive (Le's rule)",
    "rule_if_not_adaptive": "Share that copies if not adaptive",
    "rule_always": "Share that always copies",
    "diversity": "Diversity",
    "pairwise_distance": "Pairwise distance",
    "current_k": "K",
    "changed": "World changed",
}

# Recorded for every agent, on request. Each is an attribute of Learner.
AGENT_COLUMNS = ("genotype", "phenotype", "learning_mode", "potential", "trials_spent", "fitness")
