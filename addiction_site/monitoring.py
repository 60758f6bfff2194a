"""Each request, timed for the metrics and noted in the log."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

from games import metrics

logger = logging.getLogger("requests")


def time_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - started, response.status_code
        # By pattern, not by path: there is no end to paths.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        metrics.request_seconds.labels(route, status).observe(seconds)
        if route != "/healthz":
            path = escape_uri_path(request.path)
            logger.info("%s %s %d %.0f ms", request.method, path, status, 1000 * seconds)
        return response

    return middleware
