"""A second process is started on one SQLite file, without Redis."""

from tests.support.faults.stage import Stage

ON = ("sqlite",)
WARNING = "Another process is serving this database, and REDIS_URL is not set."


def run(stage: Stage) -> None:
    first = stage.site()
    with stage.bystanders(first):
        second = stage.site(YAMS_DATA_DIR=first.data_dir)
    stage.check(WARNING in second.log(), "The second process gave no warning.")
    stage.check(WARNING not in first.log(), "The first process warned, though it was alone.")
