"""Reading ruleset files, and finding the ruleset that a name means."""
