// Finds the OpenJDK 17 whose class library tazza runs on. It reads each candidate's `release` file
// and never starts `java`.
#pragma once

#include <string>
#include <string_view>

namespace tazza::launcher {

// Where to look, in this order. Any may be empty.
struct JdkPlaces {
  std::string named;  // By --jdk: it must fit, and no other place is tried.
  std::string javaHome;
  std::string searchPath;    // The first `java` on it that belongs to a JDK 17.
  std::string systemFolder;  // It holds JDKs.

  static JdkPlaces ofThisProcess(std::string_view named);
};

// The JDK's home, as a canonical path. Throws a LaunchError that says what it found instead.
std::string findJdk(const JdkPlaces& places);

}  // namespace tazza::launcher
