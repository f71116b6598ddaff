"""What happens to a message: it is screened, badged, labelled, removed or learned from."""
