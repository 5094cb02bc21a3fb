import json

from accounts.export import json_about


def everything_about(user):
    return json.loads(b"".join(json_about(user)))
