"""Tables that release 1.0 opened, and that are still open after an upgrade.

Such a page cannot draw today's parts, and has no way to reload itself. So it is sent one part that
it knows, with a frame inside whose script does the reloading. A script of its own would not run.
"""

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _


def is_browser(user_agent: str) -> bool:
    """Other programs name no build either, and must go on getting the real parts."""
    return user_agent.startswith("Mozilla/")


def parts() -> dict[str, str]:
    script = f'<script type="module" src="{static("js/old-page.js")}"></script>'
    status = format_html(
        '<div id="status" class="status" tabindex="-1"><strong>{}</strong>'
        '<span><a href="">{}</a></span><iframe hidden srcdoc="{}"></iframe></div>',
        _("Yams has been updated."),
        _("Reload the table"),
        script,
    )
    return {"status": status[:]}  # the slice is a plain str, for the encoder
