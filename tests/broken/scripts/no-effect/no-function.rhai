let feet = roll("2d6");
feet * 2
