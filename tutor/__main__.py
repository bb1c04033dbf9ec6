"""`python -m tutor` is the `perceptron-tutor` command."""

from tutor.cli import main

raise SystemExit(main())
