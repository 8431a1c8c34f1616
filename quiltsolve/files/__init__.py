"""Reading what users save or type, checking its values, and writing without risk of loss."""
