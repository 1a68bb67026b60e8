"""What Python users and the commands both call. Nothing here prints."""
