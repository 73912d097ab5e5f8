"""A practice Page on this machine, with the roles, labels and flow that the Facebook destination expects."""
