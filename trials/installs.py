"""What an installed Fiefdom must do, in an environment of its own and far from the checkout."""

import json
import os
import re
import subprocess
import sys
import time
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
EXTRAS = {"cluster": "distributed", "postgresql": "psycopg", "workbooks": "openpyxl"}


class Install:
    def __init__(self, folder, *source):
        self.folder = folder
        venv.create(folder / "venv")
        self.python = folder / "venv" / "bin" / "python"
        subprocess.run(
            [*PIP, "--python", self.python, "install", "--no-compile", *source], check=True
        )
        self.env = {key: os.environ[key] for key in os.environ if not key.startswith("PYTHON")}
        self.env["FIEFDOM_HOME"] = str(folder / "home")

    def start(self, *command, **env):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.folder, env=self.env | env, **pipes)

    def launch(self, command, **env):
        return self.start(self.python.with_name("fiefdom"), *command.split(), **env)

    def run(self, command, status=0, **env):
        process = self.launch(command, **env)
        printed = process.communicate()[0]
        assert process.returncode == status, f"`fiefdom {command}` printed: {printed}"
        return printed

    def evaluate(self, imports, expression):
        source = f"import json, {imports}; print(json.dumps({expression}, default=str))"
        return json.loads(self.start(self.python, "-c", source).communicate()[0])


def has_every_file(install):
    package = Path(install.evaluate("fiefdom", "fiefdom.__path__[0]"))
    assert package.is_relative_to(install.folder), f"it was imported from {package}"
    source = ROOT / "src" / "fiefdom"
    files = [file for file in source.rglob("*.*") if file.is_file() and file.suffix != ".pyc"]
    names = [file.relative_to(source) for file in files]
    missing = [str(name) for name in names if not (package / name).exists()]
    assert not missing, f"it lacks {', '.join(missing)}"


def plays_the_demos(install):
    for rules in ("crown", "borgherre", "eden"):
        files = json.loads(install.run(f"demo {rules} --out {rules} --json"))["files"]
        assert all((install.folder / file).stat().st_size for file in files)
        assert any(file.endswith(".svg") for file in files) == (rules != "crown")


def speaks_norwegian(install):
    install.run("new vinter --rules borgherre --seed 1")
    assert "provins" in install.run("report vinter --lang nb").lower()


def letters_its_maps(install):
    """The renderer leaves out all text if it finds no font, and says nothing."""

    def drawn():
        install.run("map vinter -o vinter.png")
        return (install.folder / "vinter.png").read_bytes()

    before = drawn()
    province = next(iter(json.loads(install.run("show vinter --json"))["provinces"]))
    install.run(f"edit vinter provinces.{province}.name=Omdøpt --reason lettering")
    assert drawn() != before, "a province's name leaves no mark on the map"


def names_missing_extras(install):
    for module in EXTRAS.values():
        found = install.evaluate("importlib.util", f"importlib.util.find_spec({module!r})")
        assert not found, f"the base install has {module}"
    # Each is refused before anything is connected to, and both addresses are in our own folder.
    database = f"postgresql:///none?host={install.folder}"
    told = {
        "cluster": install.run("simulate crown --games 1 --scheduler inproc://none", 1),
        "postgresql": install.run("status vinter", 1, FIEFDOM_DATABASE_URL=database),
        "workbooks": install.run("sheets vinter -o vinter.xlsx", 1),
    }
    for extra, message in told.items():
        assert f"fiefdom[{extra}]" in message, message


def hosts_the_demos(install):
    with install.launch("serve --demo --port 0 --workers 1") as host:
        try:
            _visit(*_greeting(host))
        finally:
            host.terminate()


def _greeting(host):
    printed = ""
    for line in host.stdout:
        printed += line
        if address := re.match(r"Fiefdom is at (\S+)/ ", line):
            return address[1], re.findall(r"as a player:\n.* (\S+/join/\S+)", printed)
    raise AssertionError(f"the host did not start: {printed}")


def _visit(address, invitations):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(url, form=None, lang="en"):
        browser.addheaders = [("Accept-Language", lang)]
        with browser.open(url, form, timeout=60) as response:
            return response.read().decode(errors="replace")

    for _ in range(600):  # the worker opens the port after the greeting
        try:
            fetch(address)
            break
        except URLError:
            time.sleep(0.1)
    assert "Logg inn" in fetch(f"{address}/sign-in", lang="nb"), "the pages lack Norwegian"
    assert len(invitations) == 3, "a demo is missing"
    for invitation in invitations:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch(invitation))[1]
        page = fetch(invitation, f"csrfmiddlewaretoken={token}".encode())
        assert "Today" in page, page
        paths = set(re.findall(r'(?:href|src)="(/(?:static|games)/[^"#]+)', page))
        assert all(fetch(address + path) for path in paths)


CHECKS = [
    has_every_file,
    plays_the_demos,
    speaks_norwegian,
    letters_its_maps,
    names_missing_extras,
    hosts_the_demos,
]


def faults_of(*source):
    """`source` is what pip is to install."""
    faults = []
    with TemporaryDirectory() as folder:
        install = Install(Path(folder).resolve(), *source)
        for check in CHECKS:
            try:
                check(install)
            except (AssertionError, OSError, ValueError) as error:
                faults.append(f"{check.__name__}: {error!r}")
    return faults
