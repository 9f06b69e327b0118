"""What a jar's manifest can ask of the launcher."""

import zipfile
from pathlib import Path

from harness.process import tazza
from harness.programs import classes_of

FIXTURES = Path(__file__).parent / "launcher"


def make_jar(path: Path, manifest: str, below: str | None = "") -> Path:
    """The classes lie in the folder `below`, or are left out."""
    classes = classes_of(FIXTURES)
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\n{manifest}\r\n\r\n")
        if below is not None:
            for file in classes.rglob("*.class"):
                jar.write(file, f"{below}{file.relative_to(classes)}")
    return path


def test_class_path(folder: Path) -> None:
    make_jar(folder / "the library.jar", "")
    jar = make_jar(folder / "a.jar", "Main-Class: tools.Pry\nClass-Path: the%20library.jar", None)
    assert tazza("-jar", jar).out == "false\n"


def test_add_opens(folder: Path) -> None:
    jar = make_jar(folder / "a.jar", "Main-Class: tools.Pry\nAdd-Opens: java.base/java.lang")
    assert tazza("-jar", jar).out == "true\n"


def test_multi_release(folder: Path) -> None:
    for version, status in ((17, 0), (18, 1)):
        jar = make_jar(folder / "a.jar", "Main-Class: tools.Pry\nMulti-Release: true",
                       f"META-INF/versions/{version}/")
        assert tazza("-jar", jar, status=status).out == ("" if status else "false\n")


def test_an_agent_stops_the_launch(folder: Path) -> None:
    jar = make_jar(folder / "a.jar", "Main-Class: tools.Pry\nLauncher-Agent-Class: tools.Pry")
    result = tazza("-jar", jar, status=1)
    assert result.out == "" and "agent" in result.err
