import segno
from django.utils.safestring import SafeString


def qr_svg(url: str) -> SafeString:
    """Black on white in every theme, since cameras want that."""
    return SafeString(segno.make(url).svg_inline(dark="black", light="white", omitsize=True))
