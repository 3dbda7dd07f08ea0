"""From a challenge to its verdict. It is used by the referee, and knows nothing of it."""
