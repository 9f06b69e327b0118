#include "vm/launcher/jdk_finder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "vm/core/files.h"
#include "vm/launcher/command.h"
#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFeatureVersion = "17";
constexpr std::string_view kAdvice =
    "Install one (on Debian and Ubuntu: apt install openjdk-17-jdk-headless), or give its folder "
    "with --jdk or JAVA_HOME.";

// Such as "17.0.15"; empty if the folder does not say.
std::string versionOf(const fs::path& home) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  const std::string release = readFile(home / "release").value_or("");
  for (const std::string_view line : split(release, '\n')) {
    if (line.starts_with(kKey)) {
      return std::string(split(line.substr(kKey.size()), '"').front());
    }
  }
  return {};
}

// Empty if tazza can run on it.
std::string faultOf(const fs::path& home) {
  const std::string version = versionOf(home);
  if (version.empty()) {
    return "is not a JDK: it has no `release' file with a version";
  }
  if (version.substr(0, version.find_first_not_of("0123456789")) != kFeatureVersion) {
    return "is version " + version;
  }
  for (const char* part : {"lib/modules", "lib/libjava.so"}) {
    if (access((home / part).c_str(), R_OK) != 0) {
      return fmt::format("lacks {}", part);
    }
  }
  return {};
}

fs::path canonicalOrSame(const fs::path& path) {
  std::error_code absent;
  const fs::path canonical = fs::canonical(path, absent);
  return absent ? path : canonical;
}

std::set<fs::path> homesIn(const std::string& folder) {
  std::set<fs::path> homes;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (entry.is_directory(absent)) {
      homes.insert(canonicalOrSame(entry.path()));
    }
  }
  return homes;
}

}  // namespace

JdkPlaces JdkPlaces::ofThisProcess(std::string_view named) {
  return {std::string(named), environmentVariable("JAVA_HOME"), environmentVariable("PATH"),
          "/usr/lib/jvm"};
}

std::string findJdk(const JdkPlaces& places) {
  std::string passedOver;
  const auto fits = [&](const fs::path& home, std::string_view origin) {
    const std::string fault = faultOf(home);
    if (!fault.empty()) {
      passedOver += fmt::format("  {} ({}) {}\n", home.string(), origin, fault);
    }
    return fault.empty();
  };
  const auto failure = [&] {
    return LaunchError(
        fmt::format("Error: tazza needs OpenJDK {}, and found {}\n{}{}", kFeatureVersion,
                    passedOver.empty() ? "no JDK." : "only this:", passedOver, kAdvice));
  };

  if (!places.named.empty()) {
    return fits(places.named, "--jdk") ? canonicalOrSame(places.named) : throw failure();
  }
  if (!places.javaHome.empty() && fits(places.javaHome, "JAVA_HOME")) {
    return canonicalOrSame(places.javaHome);
  }
  for (const std::string_view folder : split(places.searchPath, ':')) {
    // A relative entry would let the working directory choose the libraries that are loaded.
    const std::string java = fmt::format("{}/java", folder);
    if (folder.starts_with('/') && access(java.c_str(), X_OK) == 0) {
      const fs::path home = canonicalOrSame(java).parent_path().parent_path();
      if (fits(home, "PATH")) {
        return home;
      }
    }
  }
  for (const fs::path& home : homesIn(places.systemFolder)) {
    if (fits(home, "installed")) {
      return home;
    }
  }
  throw failure();
}

}  // namespace tazza::launcher
