#include "vm/launcher/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "classfile/class_file.h"
#include "vm/core/files.h"
#include "vm/launcher/help.h"
#include "vm/launcher/text.h"
#include "vm/report/printable.h"

namespace tazza::launcher {
namespace {

namespace fs = std::filesystem;
using jdk::MainKind;

constexpr std::string_view kSourceLauncher = "jdk.compiler/com.sun.tools.javac.launcher.Main";

bool isFile(const std::string& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

// `folder` is empty or ends with a slash. The order is by name, so that it is the same everywhere.
Words jarsIn(std::string_view folder) {
  Words jars;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    const std::string name = entry.path().filename();
    if ((name.ends_with(".jar") || name.ends_with(".JAR")) && !name.contains(':')) {
      jars.push_back(std::string(folder) + name);
    }
  }
  std::sort(jars.begin(), jars.end());
  return jars;
}

std::string userClassPath(const Command& command) {
  return expandWildcards(command.classPath.value_or(environmentVariable("CLASSPATH")));
}

// With slashes. If the file is not a class's, it gives the file's name: the VM then fails to load
// that, and says why in the usual words.
std::string classNameIn(const fs::path& file) {
  const std::string bytes = readFile(file).value_or("");
  const auto parsed =
      classfile::parseClassFile({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}, "",
                                classfile::Trust::Untrusted, /*allowPreview=*/true);
  return parsed ? std::string(parsed->pool().className(parsed->thisClass)) : file.stem().string();
}

// For a program that names a class file: renames it to its class, and returns the folder that the
// class's package starts in.
std::string rootOfClassFile(Program& program) {
  std::string name = classNameIn(program.name);
  const std::string ending = "/" + name + ".class";
  std::error_code unreachable;
  const std::string given = fs::absolute(program.name, unreachable).lexically_normal();
  // The folders of the package may lie on either side of a symbolic link.
  const std::string path =
      given.ends_with(ending) ? given : fs::canonical(program.name, unreachable).string();
  std::replace(name.begin(), name.end(), '/', '.');
  if (!path.ends_with(ending)) {
    throw LaunchError(fmt::format("Error: {} holds the class {}, so its path must end in {}",
                                  program.name, report::printable(name),
                                  report::printable(ending.substr(1))));
  }
  program.name = name;
  return path.substr(0, std::max<size_t>(path.size() - ending.size(), 1));
}

// A zip file ends with a record of 22 bytes, and then a comment of less than 64 KiB.
void checkJar(const std::string& path) {
  constexpr long kLongestEnding = 22 + 65535;
  const std::optional<std::string> ending = readFile(path, kLongestEnding);
  if (!ending) {
    throw LaunchError("Error: Unable to access jarfile " + path);
  }
  if (ending->rfind("PK\x05\x06") == std::string::npos) {
    throw LaunchError("Error: Invalid or corrupt jarfile " + path);
  }
}

std::string complaintAboutNoProgram(MainKind kind) {
  switch (kind) {
    case MainKind::Jar: return "Error: -jar requires jar file specification";
    case MainKind::Module: return "Error: -m requires module name";
    case MainKind::Source: return "error: no path for source file";
    case MainKind::Class: break;
  }
  return std::string(trim(helpText()));
}

}  // namespace

std::string expandWildcards(std::string_view classPath) {
  Words entries;
  for (const std::string_view entry : split(classPath, ':')) {
    const bool isWildcard = entry == "*" || entry.ends_with("/*");
    const Words jars = isWildcard ? jarsIn(entry.substr(0, entry.size() - 1)) : Words();
    // Dropping a wildcard that finds nothing could leave an empty path, which means ".".
    if (jars.empty()) {
      entries.emplace_back(entry);
    }
    entries.insert(entries.end(), jars.begin(), jars.end());
  }
  return join(entries, ':');
}

Program locateProgram(Command& command) {
  const Words& operands = command.operands;
  if (operands.empty()) {
    throw LaunchError(complaintAboutNoProgram(command.kind));
  }
  Program program{command.kind, operands.front(), {operands.begin() + 1, operands.end()}};
  const auto namesFile = [&](std::string_view ending) {
    return program.kind == MainKind::Class && program.name.ends_with(ending) &&
           isFile(program.name);
  };
  std::string classPath = userClassPath(command);

  if (program.kind == MainKind::Source || namesFile(".java")) {
    program = {MainKind::Source, std::string(kSourceLauncher), operands};
  } else if (namesFile(".class")) {
    classPath = rootOfClassFile(program) + (classPath.empty() ? "" : ":" + classPath);
  } else if (program.kind == MainKind::Jar) {
    checkJar(program.name);
    classPath = program.name;
  } else if (program.kind == MainKind::Module) {
    command.setProperty("jdk.module.main", split(program.name, '/').front());
  }

  command.setProperty("java.class.path", classPath);
  Words invocation = program.arguments;
  invocation.insert(invocation.begin(), program.name);
  command.setProperty("sun.java.command", join(invocation, ' '));
  return program;
}

}  // namespace tazza::launcher
