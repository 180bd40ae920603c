"""Names a device after its browser and system."""

from languages.messages import Message

# The first that fits counts: most browsers also name those below them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac or iPad",
    "Linux": "Linux",
}


def label_for(user_agent: str) -> str:
    """The label to store, in English."""
    for apple in ("iPhone", "iPad"):
        if apple in user_agent:
            return apple
    browser = next((name for word, name in _BROWSERS.items() if word in user_agent), "A browser")
    system = next((name for word, name in _SYSTEMS.items() if word in user_agent), None)
    return f"{browser} on {system}" if system else browser


def device_name(label: str) -> str | Message:
    """Words a stored label for its reader."""
    name, _, system = label.partition(" on ")
    browser = Message("A browser") if name == "A browser" else name
    if system == _SYSTEMS["CrOS"]:
        return Message("{browser} on a Chromebook", browser=browser)
    if system == _SYSTEMS["Macintosh"]:
        return Message("{browser} on a Mac or iPad", browser=browser)
    # Translators: a device's name, as in "Firefox on Android".
    return Message("{browser} on {system}", browser=browser, system=system) if system else browser
