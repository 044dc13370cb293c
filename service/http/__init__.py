"""The API: its conventions here, and its routes by subject in `routes`."""
