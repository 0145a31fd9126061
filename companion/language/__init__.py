"""What players say and what the referee says back."""
