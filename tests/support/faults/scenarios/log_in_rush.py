"""Many users log in at the same moment, and each password takes a core to check."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

from requests import HTTPError

from tests.support.faults.stage import Stage
from tests.support.site import SiteUser
from tests.support.visitor import Visitor

ON = ("postgresql", "sqlite")


def run(stage: Stage) -> None:
    site = stage.site(slow_hashes=True)
    users = [site.make_user(f"RUSH{number}") for number in range(stage.size(6, 40))]
    together = Barrier(len(users))

    def log_in(user: SiteUser) -> str:
        with Visitor(site.url) as visitor:
            page = visitor.open("/accounts/login/?next=/profile/")
            field = page.having("name", "login")[0]
            together.wait(60)
            try:
                landed = visitor.submit(page, field, login=user.username, password=user.password)
            except HTTPError as error:
                return str(error.response.status_code)
            return urlsplit(landed.url).path

    with (
        stage.bystanders(site),
        stage.timed("All logged in after"),
        ThreadPoolExecutor(len(users)) as crowd,
    ):
        endings = Counter(crowd.map(log_in, users))
    stage.note("Log-ins at once", len(users))
    stage.check(set(endings) == {"/profile/"}, f"The log-ins ended on {dict(endings)}.")
