"""What every form in the room shares."""
