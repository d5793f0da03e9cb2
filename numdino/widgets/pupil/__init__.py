"""Handing in, and the grown-ups' panel."""
