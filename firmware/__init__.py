"""Everything that the player sees and touches. Internal: none of it is public API."""

VERSION = "2.0.0"
