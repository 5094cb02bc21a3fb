"""Scripted tables and crowds, and the stacks that they play on."""
