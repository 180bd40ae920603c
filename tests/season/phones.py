"""The season's push and chat services, and what its people find on their phones."""

from django.test import Client

from games.notices.chat import hooks

WAYS_TO_REACH = ((), ("push",), ("chat",), ("push", "chat"))
_APPS = ("discord", "slack", "ntfy")


class Phones:
    def __init__(self, push, chat):
        self.push, self.chat = push, chat
        self._subscriptions = {}  # by address
        self._tables = set()

    def set_up(self, user, ways):
        if "push" in ways:
            client = Client()
            client.force_login(user)
            self._subscriptions[user.email] = self.push.turn_on(client)
        if "chat" in ways:
            hooks.set_own(user, self._hook(user, user.username))

    def connect_table(self, game_id, user):
        self._tables.add(game_id)
        hooks.connect(game_id, user, self._hook(user, game_id))

    def _hook(self, user, channel):
        app = _APPS[user.pk % len(_APPS)]
        hook = hooks.make_hook(user, self.chat.url(channel, app), app)
        self.chat.posts.clear()  # its test
        return hook

    def read(self):
        """Since the last look: the way, whom it reached (an address or a game), and the text."""
        for address, subscription in self._subscriptions.items():
            while subscription.received:
                shown = subscription.received.pop(0).notification
                yield "push", address, f"{shown['title']}\n{shown['body']}"
        while self.chat.posts:
            post = self.chat.posts.pop(0)
            if post.channel in self._tables:
                yield "table", post.channel, post.text
            else:
                yield "chat", f"{post.channel}@example.com", post.text
