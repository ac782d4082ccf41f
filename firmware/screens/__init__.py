"""Panels and pages. Each module has a `create(stage, ...)` that returns its screen."""
