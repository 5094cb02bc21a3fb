"""Build hook: a wheel carries the top-level asset folders in yams_site/assets."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WheelAssets(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # An editable install reads them where they are.
        if version == "editable":
            return
        for name in ["templates", "static/built", "static/fonts", "static/img", "locale"]:
            if (folder := Path(self.root, name)).is_dir():
                build_data["force_include"][str(folder)] = f"yams_site/assets/{name}"
