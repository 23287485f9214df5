"""The Markov chain behind approximate draws."""
