from django.db.models import Q

from accounts.models import User
from games.models import Block


def blocked_between(one: User, other: User) -> bool:
    either_way = Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)
    return Block.objects.filter(either_way).exists()


def blocked_ids(user: User) -> set[int]:
    return set(user.blocks.values_list("blocked", flat=True))
