import segno


def qr_svg(url: str) -> str:
    """Black on white in every theme, since cameras want that."""
    return segno.make(url).svg_inline(dark="black", light="white", omitsize=True)
