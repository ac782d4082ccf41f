"""What each handheld has. Only this room and the root files import hardware."""
