"""The players' screen: what everyone at the table may see of a campaign."""
