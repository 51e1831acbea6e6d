# My game
