"""tazza works wherever it is installed, for a user who may write nothing there."""

import os
import re
import shutil
import time

from harness.java import jdk_tool
from harness.process import BUILD, HEAP_LIMIT, ROOT, run, tazza

NOBODY = 65534
# Without root, a test stays its own user and gives up the right to write.
AS_USER = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"] * (
    os.geteuid() == 0)
FROM_IMAGE = "java.lang.Object source: shared objects file"


def package(generator, ending, folder):
    run(["cpack", "-G", generator, "-B", folder], cwd=BUILD)
    return next(folder.glob(f"tazza*{ending}"))


def check_installation(prefix, folder):
    """Returns the endings of the files that the runs have left in the user's cache."""
    samples, home = prefix / "share/tazza/samples", folder / "home"
    run([jdk_tool("jar"), "cfe", folder / "app.jar", "samples.FiveInvokes", "samples"],
        cwd=samples.parent)
    home.mkdir()
    folder.chmod(0o755)
    (prefix / "lib/tazza").chmod(0o555)
    if AS_USER:
        os.chown(home, NOBODY, NOBODY)

    def output(*arguments):
        return run([*AS_USER, prefix / "bin/tazza", HEAP_LIMIT, *arguments], cwd=samples,
                   env={"HOME": home, "XDG_CACHE_HOME": ""}).out

    expected = tazza(BUILD / "samples/FiveInvokes.class").out
    assert output("FiveInvokes.class") == output("-jar", folder / "app.jar") == expected
    assert "inline" in output("@explain.args", "Guards.class")
    assert FROM_IMAGE in output("-verbose:class", "FiveInvokes.class")
    (prefix / "lib/tazza").chmod(0o755)
    return [path.suffix for path in home.glob(".cache/tazza/*")]


def test_cmake_installs_a_sealed_image(folder):
    run(["cmake", "--install", BUILD, "--prefix", folder / "a prefix"])
    assert check_installation(folder / "a prefix", folder) == []
    assert str(ROOT).encode() not in (folder / "a prefix/lib/tazza/boot.image").read_bytes()
    version = run([jdk_tool("java"), f"-XXaltjvm={folder}/a prefix/lib/tazza/server", "--version"])
    assert "tazza" in version.out, version


def test_a_user_of_the_archive_seals_its_image_in_their_cache(folder):
    archive = package("TGZ", ".tar.gz", folder)
    run(["tar", "xf", archive, "-C", folder])
    time.sleep(0.05)  # A file that has only just been written is not sealed.
    assert check_installation(folder / archive.name.removesuffix(".tar.gz"), folder) == [".seal"]


def test_dpkg_keeps_the_image_up_to_date_and_leaves_nothing(folder):
    deb, root = package("DEB", ".deb", folder), folder / "root"
    needs = run(["dpkg-deb", "--field", deb, "Depends"]).out
    assert "libc6" in needs and "openjdk-17-jre-headless" in needs, needs
    assert "boot.image" not in run(["dpkg-deb", "--contents", deb]).out
    (root / "var/lib/dpkg").mkdir(parents=True)
    dpkg = ["dpkg", f"--root={root}", f"--log={folder}/log",
            "--force-script-chrootless,depends,not-root,bad-path"]
    run([*dpkg, "--install", deb])
    assert check_installation(root / "usr", folder) == []

    # A package with the JDK's lib/modules stands for an update of the JDK.
    jdk, image = folder / "jdk", root / "usr/lib/tazza/boot.image"
    control = ("Package: openjdk-17-jre-headless\nVersion: 1\nArchitecture: amd64\n"
               "Provides: libc6 (= 99)\n")
    for name, text in [("DEBIAN/control", control),
                       ("usr/lib/jvm/java-17-openjdk-amd64/lib/modules", "")]:
        (jdk / name).parent.mkdir(mode=0o755, parents=True)
        (jdk / name).write_text(text)
    run(["dpkg-deb", "--build", jdk])
    image.unlink()
    run([*dpkg, "--install", folder / "jdk.deb"])
    assert image.exists()
    run([*dpkg, "--remove", "tazza"])
    assert not list(root.glob("usr/**/*tazza*"))


if not shutil.which("dpkg"):
    del test_dpkg_keeps_the_image_up_to_date_and_leaves_nothing


def test_the_manual_holds_all_of_the_help():
    page = run(["groff", "-man", "-Tutf8", "-ww", "-P-cbou"], stdin=tazza("--print-manual").out)
    assert not page.err and "-XX:MaxInlineLevel=15" in page.out, page
    text = " ".join(page.out.split())
    for line in tazza("--help").out.splitlines():
        assert " ".join(re.sub(r"^(Usage:|   or)|:$", "", line).split()) in text, line


def completions(line):
    """Calls the function as bash does, with the piece of the word after its last : or =."""
    script = 'compopt() { :; }; source /dev/stdin; _tazza tazza "$0"; printf %s, "${COMPREPLY[@]}"'
    return run(["bash", "-c", script, re.split("[ :=]", line)[-1]],
               stdin=tazza("--print-completion").out,
               env={"COMP_LINE": line, "COMP_POINT": str(len(line))}).out


def test_completion_offers_options_and_flags():
    assert completions("tazza -Xint --add-op") == "--add-opens ,"
    assert completions("tazza -Xmx") == "-Xmx,"
    assert completions("tazza -XX:+PrintInl") == "+PrintInlining ,"
    assert completions("tazza -XX:-UseCH") == "-UseCHA ,"
    assert completions("tazza -XX:MaxInline") == "MaxInlineLevel=,MaxInlineSize=,"
    assert completions("tazza Main") == completions("tazza -cp ") == ","
