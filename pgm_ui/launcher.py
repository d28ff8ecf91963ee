"""The pgm-lab command."""

import argparse

from pgm_ui.paths import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="pgm-lab",
        description="Serve PGM Lab on this computer.",
        epilog="Other options go to 'streamlit run', as in --server.baseUrlPath lab.",
        allow_abbrev=False,
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options, others = parser.parse_known_args()
    if options.port is not None:
        others.append(f"--server.port={options.port}")
    if options.no_browser:
        others.append("--server.headless=true")

    from streamlit.web import cli  # slow to import, and --help does not need it

    cli.main(["run", str(ROOT / "app.py"), *others], prog_name="pgm-lab")
