"""The start-up image never changes a result, whatever state its file is in."""

import os
import pwd
import shlex
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from harness.java import compile_java, installed_jdks
from harness.process import BUILD, HEAP_LIMIT, TAZZA, run, tazza

SOURCE = Path(__file__).parent / "image" / "Surroundings.java"
IMAGE = BUILD / "lib" / "tazza" / "boot.image"
WARM, COLD = "from image", "cold"
NOBODY = 65534


def surroundings(*options, arguments=(), vm=TAZZA, shell="{}", **settings):
    """`shell` is a command in which {} stands for the VM's."""
    words = [vm, HEAP_LIMIT, "-cp", compile_java([SOURCE]), *options, "Surroundings", *arguments]
    return run(["sh", "-c", shell.format(shlex.join(map(str, words)))], **settings)


def check_same_as_cold(options, expected, start, settings, folder):
    warm = surroundings(*options, cwd=folder, **settings)
    cold = surroundings(*options, "-Xshare:off", cwd=folder, **settings)
    assert start in warm.out + warm.err and COLD in cold.out + cold.err, warm
    assert warm.out.replace(WARM, COLD) == cold.out, f"{warm}\n{cold}"
    assert expected.format(folder) in warm.out, warm


def case(options, expected, start=WARM, **settings):
    return partial(check_same_as_cold, options, expected, start, settings)


CASES = {
    "working directory": case([], "file: {0}/x\npath: {0}/x"),
    "user.dir": case(["-Duser.dir=/usr"], "file: /usr/x"),
    "environment": case([], "COLOUR=green", env={"COLOUR": "green"}),
    "library path": case([], "JAVA_LIBRARY_PATH: /opt:", env={"LD_LIBRARY_PATH": "/opt"}),
    "C locale": case([], "charset: US-ASCII ??", env={"LC_ALL": "C"}),
    "UTF-8 locale": case([], "arguments: [ü]", arguments=["ü"]),
    "language": case(["-Duser.language=fr", "-Duser.country=CA"], "locale: fr_CA"),
    "encoding": case(["-Dfile.encoding=ISO-8859-1"], "charset: ISO-8859-1 \\xe9?"),
    "stream encoding": case(["-Dsun.stdout.encoding=US-ASCII"], "charset: UTF-8 ??"),
    "line separator": case(["-Dline.separator=|"], "|heap: "),
    "time zone": case([], "zone: Asia/Tokyo", env={"TZ": "Asia/Tokyo"}),
    "user": case(["-Duser.name=ada", "-Duser.home=/ada"], "USER_NAME: ada"),
    "temporary folder": case(["-Djava.io.tmpdir=/var/tmp"], "JAVA_IO_TMPDIR: /var/tmp"),
    "serial filter": case(["-Djdk.serialFilter=!*"], "JDK_SERIAL_FILTER: !*"),
    "own properties": case(["-Dmain=1", "-Dmy.app=2", "-Djava.awt.headless=true"], "my.app: 2"),
    "heap size": case(["-Xmx8m"], "directMemory: 8388608"),
    "direct memory": case(["-XX:MaxDirectMemorySize=1m"], "directMemory: 1048576"),
    "processors": case([], "NCPU: 1", shell=f"taskset -c {min(os.sched_getaffinity(0))} {{}}"),
    "terminal": case([], "console: true", shell='script -qec "{}" /dev/null'),
    "appending output": case([], "appends: true", shell=": >out; {} >>out; cat out"),
    "interpreter": case(["-Xint"], "java.vm.info: interpreted mode"),
    "narrow profiles": case(["-Xbatch", "-XX:CompileThreshold=20", "-XX:TypeProfileWidth=1"],
                            "modules: "),
    "assertions": case(["-ea"], "assertions: true"),
    "opened package": case(["--add-opens=java.base/java.util=ALL-UNNAMED"], "opens: true"),
    # The boot has read these, so they pass the image over.
    "box cache": case(["-Djava.lang.Integer.IntegerCache.high=999"], "boxes: true", COLD),
    "canonical paths": case(["-Dsun.io.useCanonCaches=true"], "useCanonCaches: true", COLD),
    "jar checking": case(["-Dsun.misc.URLClassPath.disableJarChecking"],
                         "DISABLE_JAR_CHECKING: true", COLD),
    "fewer modules": case(["--limit-modules=jdk.unsupported"], "modules: 2", COLD),
    "system assertions": case(["-esa"], "$assertionsDisabled: false", COLD),
    "library assertions": case(["-ea:java.lang..."], "$assertionsDisabled: false", COLD),
}


def test_a_relative_class_path_starts_in_the_working_directory(folder):
    shutil.copytree(compile_java([SOURCE]), folder / "classes")
    result = surroundings("-cp", "classes", cwd=folder)
    assert f"class: file:{folder}/classes/Surroundings.class" in result.out and WARM in result.err


def test_each_run_has_its_own_random_seeds():
    first, second = (surroundings(arguments=["random"]) for _ in range(2))
    assert WARM in first.err and len(first.out.splitlines()) == 4
    assert not set(first.out.splitlines()) & set(second.out.splitlines())


def test_saved_objects_and_strings_survive_collections():
    result = surroundings(arguments=["collect"])
    assert result.out == 3 * "same: true\n" + "handled: true\nfirst: true\n" and WARM in result.err


def test_a_malformed_module_option_fails_alike():
    warm, cold = (tazza(share, "--add-opens=java.base", "Main", status=1)
                  for share in ["-Xshare:auto", "-Xshare:off"])
    assert "boot layer" in warm.out and warm.out == cold.out


def test_the_log_names_the_image_as_a_source():
    log = surroundings("-verbose:class").out
    assert "java.lang.Object source: shared objects file" in log
    assert "java.util.regex.Pattern source: shared objects file" in log
    assert "shared objects file" not in surroundings("-verbose:class", "-Xshare:off").out


def test_the_boot_leaves_no_heat_behind():
    def compiles(*options):
        return tazza("-Xbatch", "-XX:CompileThreshold=1000", "-XX:+PrintCompilation", *options,
                     "--version").out
    assert "java.lang.String::hashCode" in compiles("-Xshare:off")
    assert "java.lang.String::hashCode" not in compiles()


def test_an_image_holds_nothing_of_its_maker(folder):
    secret = "pineapple"
    (folder / secret).mkdir()
    tazza(f"-Dword={secret}", "--make-image", folder / "made.image", cwd=folder / secret,
          env={"HOME": f"/{secret}", "LD_LIBRARY_PATH": f"/{secret}", "CLASSPATH": secret})
    assert secret.encode() not in (folder / "made.image").read_bytes()


class Installation:
    """A copy of the executable, with a cache folder of its own, and with or without the image."""

    def __init__(self, folder, with_image=False):
        self.vm = folder / "bin" / "tazza"
        self.image = folder / "lib" / "tazza" / "boot.image"
        self.cache = folder / "cache"
        for each in [self.vm.parent, self.image.parent, self.cache]:
            each.mkdir(parents=True)
        shutil.copy(TAZZA, self.vm)
        if with_image:
            shutil.copy(IMAGE, self.image)
            self.cache = "/dev/null"  # So that no process is left to make another.
            time.sleep(0.05)
            assert self.start() == WARM and self.image.with_suffix(".image.seal").is_symlink()

    def start(self, *options, shell="{}"):
        result = surroundings(*options, arguments=["collect"], vm=self.vm, shell=shell,
                              env={"XDG_CACHE_HOME": self.cache})
        assert result.out.endswith("handled: true\nfirst: true\n"), result
        return result.err.strip()

    def wait_for_cache(self, *endings):
        """Until it holds just one file for each of these, and its makers have gone."""
        def is_making():
            return run(["pgrep", "-f", f"make-image {self.cache}/"], status=None).status == 0
        deadline = time.monotonic() + 60
        while is_making() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert sorted(path.suffix for path in self.cache.glob("tazza/*")) == sorted(endings)


def overwrite(path, position):
    """Changes one byte, and hides that as well as a program can."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(position % before.st_size)
        old = file.read(1)[0]
        file.seek(-1, os.SEEK_CUR)
        file.write(bytes([old ^ 1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace_by_pipe(path):
    path.unlink()
    os.mkfifo(path)


def check_spoilt_image(spoil, folder):
    installation = Installation(folder, with_image=True)
    spoil(installation.image)
    assert installation.start() == COLD


for name, spoil in {
        "missing": Path.unlink,
        "empty": lambda path: os.truncate(path, 0),
        "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
        "damaged in its header": lambda path: overwrite(path, 24),
        "damaged in the middle": lambda path: overwrite(path, path.stat().st_size // 2),
        "damaged at its end": lambda path: overwrite(path, -1),
        "a pipe": replace_by_pipe,
        "writable by the group": lambda path: path.chmod(0o664),
        "writable by all": lambda path: path.chmod(0o646),
}.items():
    CASES[f"an image that is {name}"] = partial(check_spoilt_image, spoil)


def check_other_user(folder):
    installation = Installation(folder, with_image=True)
    shutil.copytree(compile_java([SOURCE]), folder / "classes")
    run(["chmod", "-R", "a+rX", folder])
    result = surroundings("-cp", "classes", vm=installation.vm, cwd=folder,
                          shell=f"setpriv --reuid={NOBODY} {{}}")
    assert f"USER_NAME: {pwd.getpwuid(NOBODY).pw_name}" in result.out and WARM in result.err, result


if os.geteuid() == 0:  # Only root can be, or give a file to, another user.
    CASES["another user starts from root's image"] = check_other_user
    CASES["an image that is another user's"] = partial(check_spoilt_image,
                                                       lambda path: os.chown(path, NOBODY, -1))


def test_an_image_of_another_build_is_stale(folder):
    installation = Installation(folder, with_image=True)
    identity = run(["readelf", "-n", TAZZA]).out.split("Build ID: ")[1].split()[0]
    overwrite(installation.vm, TAZZA.read_bytes().index(bytes.fromhex(identity)))
    assert installation.start() == COLD


def test_a_changed_jdk_gets_a_new_image(folder):
    home = folder / "jdk"
    shutil.copytree(installed_jdks()[17], home, ignore_dangling_symlinks=True,
                    copy_function=os.symlink)
    modules = home / "lib" / "modules"
    original = modules.resolve()
    modules.unlink()
    shutil.copy(original, modules)
    installation = Installation(folder)
    for _ in range(2):
        assert installation.start("--jdk", home) == COLD
        installation.wait_for_cache(".image", ".seal")
        assert installation.start("--jdk", home) == WARM
        modules.touch()


def test_many_first_runs_make_one_image(folder):
    installation = Installation(folder)
    compile_java([SOURCE])
    with ThreadPoolExecutor(8) as pool:
        assert COLD in list(pool.map(lambda _: installation.start(), range(8)))
    installation.wait_for_cache(".image", ".seal")
    assert installation.start() == WARM


def test_sharing_off_makes_no_image(folder):
    installation = Installation(folder)
    assert installation.start("-Xshare:off") == COLD
    installation.wait_for_cache()


def test_a_full_cache_is_left_clean_and_not_tried_again_at_once(folder):
    installation = Installation(folder)
    for shell in ["ulimit -f 100; {}", "{}"]:
        assert installation.start(shell=shell) == COLD
        installation.wait_for_cache(".ordered")


def test_a_cache_that_is_not_ours_to_write_is_left_alone(folder):
    installation = Installation(folder)
    installation.cache.chmod(0o555)
    if os.geteuid() == 0:
        os.chown(installation.cache, NOBODY, -1)
    assert installation.start() == COLD
    assert not list(installation.cache.iterdir())
