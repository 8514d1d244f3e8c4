"""What a layout is (`layout`), and the one way to read a grid by it (`reader`)."""
