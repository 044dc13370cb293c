"""Loading a campaign from the store, as it is now or as it was at any `seq`."""
