"""The cache that sign-in's rate limits are counted in."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

_local = LocMemCache("while Redis is down", settings.LOCAL_CACHE)


def _or_local(operation: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, operation)(self, *args, **kwargs)
        except RedisError as error:
            logger.warning("Redis is not available: %s", error)
            return getattr(_local, operation)(*args, **kwargs)

    return method


class RedisOrLocalCache(RedisCache):
    """While Redis is down, each process keeps a cache of its own, and so the limits still hold."""

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    delete = _or_local("delete")
