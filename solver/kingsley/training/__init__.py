"""Fits the networks by self-play. Nothing else imports this, and only it needs the extra `train`."""
