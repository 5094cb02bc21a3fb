"""A sheet inside an address. Whoever is shown the link can read it, and no table is looked up."""

from django.core.signing import BadSignature, Signer

from games.rules.design import Design
from games.rules.design_json import read_design, write_design

SALT = "sheet-rules"


def token_for(design: Design) -> str:
    return Signer(salt=SALT).sign_object(write_design(design), compress=True)


def design_from(token: str) -> Design | None:
    try:
        return read_design(Signer(salt=SALT).unsign_object(token))
    except BadSignature:
        return None
