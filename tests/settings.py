from domination_site.settings import *  # noqa: F403
