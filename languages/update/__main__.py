"""Brings the catalogues up to date, compiles them, and lists what is left to do."""

import argparse
import sys

from babel.messages import Catalog

from languages.current import FOLDER
from languages.update import catalogues
from languages.update.extraction import Fault, Found, scan


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m languages.update", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change no file")
    parser.add_argument("--add", metavar="LOCALE", help="start a language, such as it or pt_BR")
    options = parser.parse_args()

    scanned = list(scan())
    template = catalogues.template_of(each for each in scanned if isinstance(each, Found))
    faults = [each for each in scanned if isinstance(each, Fault)]
    if options.add and not (new := FOLDER / options.add / "LC_MESSAGES/django.po").exists():
        catalogue = catalogues.updated(Catalog(options.add), template)
        new.parent.mkdir(parents=True, exist_ok=True)
        catalogues.write(new, catalogue)
    for file in sorted(FOLDER.glob("*/LC_MESSAGES/django.po")):
        if not options.check:
            catalogues.write(file, catalogues.updated(catalogues.read(file), template))
        faults += catalogues.faults(file, template)
    for fault in faults:
        print(f"{fault.place}: {fault.what}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
