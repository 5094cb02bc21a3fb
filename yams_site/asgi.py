import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yams_site.settings")
django.setup(set_prefix=False)

# Consumers import models, which need the set-up above.
from plumbing.bounds import bound_headers  # noqa: E402
from yams_site.pages import Pages  # noqa: E402
from yams_site.sockets import sockets  # noqa: E402

application = bound_headers(ProtocolTypeRouter({"http": Pages(), "websocket": sockets}))
