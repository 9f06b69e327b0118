#include "vm/launcher/image/image.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "vm/core/classes/class.h"
#include "vm/core/fatal.h"
#include "vm/core/files.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/resumption.h"
#include "vm/launcher/image/image_file.h"
#include "vm/launcher/image/preload.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

constexpr const char* kSelf = "/proc/self/exe";

// After an order, no other is placed for this long unless the first succeeds. So many first runs at
// once make one image, and a full disk costs little.
constexpr time_t kSecondsBetweenOrders = 60;

std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/')); }

std::string executablePath() {
  char path[PATH_MAX];
  return {path, static_cast<size_t>(std::max<ssize_t>(readlink(kSelf, path, sizeof path), 0))};
}

std::string installedFile(const char* name) {
  return folderOf(folderOf(executablePath())) + "/lib/tazza/" + name;
}

// Empty if the user has no cache folder. A newer tazza or JDK in the same place gives the same
// name, so outdated images do not pile up.
std::string cachedFile(const std::string& javaHome, const char* ending) {
  const size_t key = std::hash<std::string>()(executablePath() + '\n' + javaHome);
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", ""), {"HOME", "/.cache"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && folder[0] == '/') {
      return fmt::format("{}{}/tazza/{:016x}.{}", folder, below, key, ending);
    }
  }
  return {};
}

// Under sudo the variables may still name another user's folders, which are to be left alone.
bool isOwnFolder(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}
bool ensureOwnFolder(const std::string& path) {
  return isOwnFolder(path) || (isOwnFolder(folderOf(path)) && mkdir(path.c_str(), 0700) == 0);
}

bool ensureCacheFolderOf(const std::string& path) {
  const std::string folder = folderOf(path);
  return !path.empty() &&
         (isOwnFolder(folder) || (ensureOwnFolder(folderOf(folder)) && ensureOwnFolder(folder)));
}

// For the installed image, if this user may not write beside it.
std::string sealInCache() {
  if (faccessat(AT_FDCWD, installedFile(".").c_str(), W_OK, AT_EACCESS) == 0) {
    return {};
  }
  const std::string path = cachedFile("", "seal");
  return ensureCacheFolderOf(path) ? path : "";
}

std::string orderFor(const std::string& imagePath) { return imagePath + ".ordered"; }

bool claimOrder(const std::string& imagePath) {
  const std::string order = orderFor(imagePath);
  struct stat status = {};
  if (lstat(order.c_str(), &status) == 0 &&
      std::abs(std::time(nullptr) - status.st_mtime) > kSecondsBetweenOrders) {
    unlink(order.c_str());
  }
  return mknod(order.c_str(), S_IFREG | 0600, 0) == 0;
}

// The child shares nothing with the run, or whoever reads the run's output would wait for it too.
void spawnDetached(std::initializer_list<const char*> words) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&files, "/");
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  char* noVariables[] = {nullptr};
  pid_t child = 0;
  posix_spawn(&child, kSelf, &files, &attributes, const_cast<char* const*>(words.begin()),
              noVariables);
  posix_spawn_file_actions_destroy(&files);
}

// The JDK's own list of common classes has the same form, but no methods.
std::string preloadList(const std::string& javaHome) {
  std::optional<std::string> list = readFile(installedFile("preload.list"));
  return list ? *list : readFile(javaHome + "/lib/classlist").value_or("");
}

// Whatever the boot keeps of these is replaced in each run. They only keep the maker's own out.
jdk::BootOptions neutralOptions(const std::string& javaHome) {
  jdk::BootOptions options;
  options.javaHome = javaHome;
  options.properties = {{"user.dir", "/"},
                        {"user.home", "/"},
                        {"user.name", "nobody"},
                        {"java.class.path", "/"},
                        {"file.encoding", "UTF-8"}};
  options.isForSnapshot = true;
  return options;
}

[[noreturn]] void exitForUnwritable(const std::string& path) {
  exitWithError(fmt::format("Error: could not write {}: {}", path, std::strerror(errno)));
}

void recordPreloadList(const std::string& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  if (file < 0 || !report::writeFully(file, listWhatHasRun()) || close(file) != 0) {
    exitForUnwritable(path);
  }
}

std::optional<Snapshot> findImage(const std::string& javaHome) {
  const std::optional<Snapshot> installed =
      mapImage(installedFile("boot.image"), javaHome, sealInCache);
  return installed ? installed : mapImage(cachedFile(javaHome, "image"), javaHome);
}

// Not before the end of a run, which would have to share the processor and could see the child.
void orderCachedImage(const std::string& javaHome) {
  const std::string path = cachedFile(javaHome, "image");
  // The end of a container's first process is also the end of its children.
  if (getpid() != 1 && ensureCacheFolderOf(path) && claimOrder(path)) {
    spawnDetached({"tazza", "--jdk", javaHome.c_str(), "--make-image", path.c_str(), nullptr});
  }
}

}  // namespace

void useImage(Command& command) {
  jdk::BootOptions& boot = command.boot;
  if (command.usesImage && command.action != Action::MakeImage) {
    boot.snapshot = findImage(boot.javaHome);
    if (!boot.snapshot) {
      boot.beforeExit.emplace_back([home = boot.javaHome](Thread&) { orderCachedImage(home); });
    }
  }
  if (!command.listToRecord.empty()) {
    boot.beforeExit.emplace_back(
        [path = command.listToRecord](Thread&) { recordPreloadList(path); });
  }
}

void makeImage(const std::string& path, const std::string& javaHome) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a limit on files is a failed write, and is cleaned up.
  clearenv();
  Thread& thread = jdk::boot(neutralOptions(javaHome));
  jdk::suspendLibrary(thread);
  if (!preload(thread, preloadList(javaHome))) {
    exitWithError("Error: could not preload the library: " + thread.exception->klass()->javaName());
  }
  if (!writeImage(path, javaHome, takeSnapshot(thread))) {
    exitForUnwritable(path);
  }
  unlink(orderFor(path).c_str());
  _exit(EXIT_SUCCESS);
}

}  // namespace tazza::launcher
