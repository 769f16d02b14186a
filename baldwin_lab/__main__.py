"""Starts the `baldwin-lab` command, which `python -m baldwin_lab` does too."""


def main() -> None:
    try:
        from baldwin_lab import cli  # here, so that Ctrl-C during the import is caught

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
