from django import template

from plumbing.host_names import host_of, is_this_machine
from plumbing.qr_codes import qr_svg

register = template.Library()
register.filter(qr_svg)


@register.inclusion_tag("_only_here.html")
def warn_if_only_here(address: str) -> dict[str, bool]:
    """Goes beside each link or code for another device. The scheme may be left out."""
    host = host_of(address if "://" in address else f"//{address}")
    return {"is_only_here": is_this_machine(host)}
