"""Rebuilds the weights. Needs the training extra; nothing else imports it."""
