"""What helps a reader to find their way in the code stays complete."""

import pkgutil
import re

from games import services


def test_the_map_of_the_services_names_each_of_them_once():
    mapped = re.findall(r"^    (\w+) +\S", services.__doc__, re.MULTILINE)
    modules = [module.name for module in pkgutil.iter_modules(services.__path__)]
    assert sorted(mapped) == sorted(modules)
