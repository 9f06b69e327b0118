// Starting and ending the class library, as the launcher sees it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vm/core/classes/method.h"
#include "vm/core/engine.h"
#include "vm/core/snapshot.h"

namespace tazza::jdk {

struct BootOptions {
  std::string javaHome;
  // In order; a later value replaces an earlier one. Boot adds those that describe the VM.
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<std::string> vmArguments;
  // -ea and -da in order: the text after the colon (empty for all classes), and whether enabled.
  std::vector<std::pair<std::string, bool>> assertions;
  bool systemAssertions = false;
  // What to start from, if the other options allow it: see resumption.h.
  std::optional<Snapshot> snapshot;
  // Boot only as far as a snapshot is taken, and start no thread.
  bool isForSnapshot = false;
  std::vector<std::string> appendedBootPath;  // The folders and jars of -Xbootclasspath/a.
  bool logsClasses = false;
  // An embedding program's, called with the status of System.exit.
  void (*exitHook)(int32_t status) = nullptr;
  // Each runs once, on a running thread, just before the process ends in any orderly way.
  std::vector<std::function<void(Thread&)>> beforeExit;
};

// Engine::callNative.
Value callNative(Thread& thread, Method* method, Value* arguments);
// Engine::verifyByInference.
bool verifyByInference(Thread& thread, Class* klass);
// Engine::findAppendedClass.
AppendedClass findAppendedClass(std::string_view name);

// Reserves metadata and heap, attaches the calling thread as "main" and boots the library on it.
// `engine` and `flags` must be set. Exits with a message on failure.
Thread& boot(BootOptions options);

// What `boot` was given, with the VM's own properties first.
const BootOptions& bootOptions();
// Whether `boot` has been called.
bool hasBooted();

// The modes of sun.launcher.LauncherHelper.
enum class MainKind : uint8_t { Class = 1, Jar = 2, Module = 3, Source = 4 };

// Runs `main`, waits for the other threads, runs the shutdown hooks and ends the process.
[[noreturn]] void runMain(Thread& thread, MainKind kind, const std::string& what,
                          const std::vector<std::string>& arguments);

// The library's own three lines of -version.
void printVersion(Thread& thread, bool toStandardError);

}  // namespace tazza::jdk
