"""`python -m tilery`."""

from tilery.cli.main import main

if __name__ == "__main__":
    main()
