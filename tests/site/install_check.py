"""Each way of installing Yams serves a game. These download from PyPI, so only CI runs them:

    pytest tests/site/install_check.py

All but the wheel install the last commit, not the working tree.
"""

import os
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT
from tests.support.site import Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.timeout(900)

PLATFORMS = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
    "aarch64-pc-windows-msvc",
    "x86_64-pc-windows-msvc",
]
# Published with no wheel. Each is built below, to show that it is Python alone.
SOURCE_ONLY = ["http-ece"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def assert_plays(site):
    visitor = Visitor(site.url)
    page = visitor.open("/demo/")
    files = [e.get("href") or e["src"] for e in page.having("href") + page.having("src")]
    static = [path for path in files if path.startswith("/static/")]
    assert any(".css" in path for path in static)
    assert {visitor.get(path).status_code for path in static} == {200}
    for move in ["roll", "keep", "choose", "pass"]:
        page = visitor.move(page, move)
    assert page.having("data-version", "4")
    assert "Traceback" not in site.log()


def assert_works_outside_the_checkout(environment):
    with Site(program=[environment / "bin/yams"], PYTHONPATH="") as site:
        assert_plays(site)
        # The best bots are the ones that read tables.
        for game, bot in [("yams", "strong"), ("lemon", "perfect"), ("bones", "perfect")]:
            site.run("simulate", game, "--bot", bot, "--games", "2")
    [package] = environment.glob("lib/*/site-packages/yams_site/assets")
    for catalogue in ROOT.glob("locale/*/*/*.po"):
        assert (package / catalogue.relative_to(ROOT).with_suffix(".mo")).exists()


def test_a_wheel_serves_a_game(need, tmp_path):
    uv = need("uv")
    run(uv, "build", "--quiet", "--out-dir", tmp_path, ROOT)
    run(uv, "venv", "--quiet", "--python", sys.executable, tmp_path / "env")
    run(uv, "pip", "install", "--quiet", "--python", tmp_path / "env", *tmp_path.glob("*.whl"))
    assert_works_outside_the_checkout(tmp_path / "env")


def test_pip_installs_it_from_a_git_address(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}")
    assert_works_outside_the_checkout(tmp_path)


def test_the_dockerfiles_install_step_works_on_what_it_copies(need, tmp_path):
    run("git", "clone", "--quiet", ROOT, source := tmp_path / "source")
    for pattern in (ROOT / ".dockerignore").read_text().splitlines():
        run("rm", "-rf", *source.glob(pattern))
    step = [line for line in (ROOT / "Dockerfile").read_text().splitlines() if "uv sync" in line][
        -1
    ]
    env = os.environ | {
        "UV_PROJECT_ENVIRONMENT": str(tmp_path / "env"),
        "UV_PYTHON": sys.executable,
    }
    run(need("uv"), *step.split()[2:], cwd=source, env=env)
    run("rm", "-rf", source)
    assert_works_outside_the_checkout(tmp_path / "env")


@pytest.mark.parametrize("python", [sys.executable, "python-newest"], ids=["oldest", "newest"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_library_has_a_wheel(need, tmp_path, platform, python):
    env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(tmp_path / "env")}
    run(
        *(need("uv"), "sync", "--frozen", "--no-dev", "--no-install-project"),
        *("--dry-run", "--no-build", "--python", need(python), "--python-platform", platform),
        *(f"--no-install-package={name}" for name in SOURCE_ONLY),
        cwd=ROOT,
        env=env | {"MACOSX_DEPLOYMENT_TARGET": "11.0"},
    )


@pytest.mark.parametrize("python", [sys.executable, "python-newest"], ids=["oldest", "newest"])
@pytest.mark.parametrize("name", SOURCE_ONLY)
def test_a_library_without_a_wheel_builds_for_any_platform_with_no_compiler(
    need, tmp_path, name, python
):
    locked = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    [package] = (package for package in locked if package["name"] == name)
    assert "wheels" not in package, "It has a wheel: take it out of SOURCE_ONLY."
    run(
        *(need("uv"), "pip", "install", "--quiet", "--no-cache", "--no-deps"),
        *("--python", need(python), "--target", tmp_path, f"{name}=={package['version']}"),
        env=os.environ | {"CC": "false", "CXX": "false"},
    )
    [built] = tmp_path.glob("*.dist-info/WHEEL")
    assert "Tag: py3-none-any" in built.read_text().splitlines()


class Checkout(Site):
    def command(self):
        return [*self.program, "--port", str(self.port)]


def test_scripts_run_serves_a_fresh_clone_with_only_python(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path)
    # -S hides pip and every other installed package.
    bare_python = [sys._base_executable, "-S", tmp_path / "scripts/run"]
    run(*bare_python, "--help", stdout=subprocess.DEVNULL)
    with Checkout(program=bare_python) as site:
        assert_plays(site)
    assert not (tmp_path / ".venv/bin/pytest").exists()
