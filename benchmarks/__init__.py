"""Measurements of the site's speed and the bots' strength: python -m benchmarks --help"""
