"""What notebooks of earlier releases import from here."""
