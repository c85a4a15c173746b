"""An invented hotel chain with planted facts."""
