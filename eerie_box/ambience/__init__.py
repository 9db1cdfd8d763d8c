"""What the player sees and hears: flames, counter faces, sounds and the voice."""
