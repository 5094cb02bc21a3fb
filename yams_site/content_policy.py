from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from plumbing.addresses import own_url


class ContentPolicyMiddleware(CSPMiddleware):
    """Names the site's own websocket, which older Safari does not count as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if report_only:
            return parts
        try:
            origin = own_url(request, "")
        except DisallowedHost:
            return parts
        parts.update = {"connect-src": [origin.replace("http", "ws", 1)], **(parts.update or {})}
        return parts
