"""A scene: the marks of a picture, with their colours and lettering. It does not depend on a file format."""
