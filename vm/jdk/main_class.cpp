// The library's LauncherHelper finds and checks the main class, so its errors are those of `java`.
#include "vm/jdk/main_class.h"

#include <cstring>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/library.h"
#include "vm/jdk/shutdown.h"

namespace tazza::jdk {
namespace {

constexpr std::string_view kLauncherHelper = "sun/launcher/LauncherHelper";

// The helper prints its error and exits without returning, so advice must be in the exception.
thread_local bool loadingMainClass = false;

// Decodes a word of the command line in the locale's encoding.
Object* platformString(Thread& thread, const std::string& text) {
  const auto bytes = thread.handle(
      newArray(thread, primitiveArrayClass(BasicType::Byte), static_cast<int32_t>(text.size())));
  if (!bytes) {
    return nullptr;
  }
  std::memcpy(bytes->elements<char>(), text.data(), text.size());
  const Value string = callLibrary(thread, kLauncherHelper, "makePlatformString",
                                   "(Z[B)Ljava/lang/String;", true, bytes);
  return thread.hasException() ? nullptr : string.asObject();
}

Class* loadMainClass(Thread& thread, MainKind kind, const std::string& what) {
  const auto name = thread.handle(platformString(thread, what));
  if (!name) {
    return nullptr;
  }
  loadingMainClass = true;
  const Value mirror = callLibrary(thread, kLauncherHelper, "checkAndLoadMain",
                                   "(ZILjava/lang/String;)Ljava/lang/Class;", true,
                                   static_cast<int32_t>(kind), name);
  loadingMainClass = false;
  return thread.hasException() ? nullptr : classOfMirror(mirror.asObject());
}

void callMain(Thread& thread, MainKind kind, const std::string& what,
              const std::vector<std::string>& arguments) {
  const HandleScope scope(thread);
  Class* mainClass = loadMainClass(thread, kind, what);
  if (mainClass == nullptr || !ensureInitialized(thread, mainClass)) {
    return;
  }
  Method* main =
      resolveMethod(thread, nullptr, mainClass, intern("main"), intern("([Ljava/lang/String;)V"));
  if (main == nullptr) {
    return;
  }
  Array* strings = buildArray(thread, known::String, arguments.size(), [&](size_t index) {
    return platformString(thread, arguments[index]);
  });
  if (strings != nullptr) {
    callJava(thread, main, strings);
  }
}

void exitIfFailed(Thread& thread) {
  if (thread.hasException()) {
    endJavaThread(thread);
    halt(thread, 1);
  }
}

}  // namespace

void showSettings(Thread& thread, std::string_view option) {
  const HandleScope scope(thread);
  if (const auto text = thread.handle(newString(thread, option))) {
    callLibrary(thread, kLauncherHelper, "showSettings", "(ZLjava/lang/String;JJJ)V", true, text,
                flags.InitialHeapSize, flags.MaxHeapSize, flags.ThreadStackSize * 1024);
  }
  exitIfFailed(thread);
}

void listModules(Thread& thread) {
  callLibrary(thread, kLauncherHelper, "initOutput", "(Z)V", false);
  exitIfFailed(thread);
  callLibrary(thread, kLauncherHelper, "listModules", "()V");
  exitIfFailed(thread);
}

void adviseOnClassVersion(Thread& thread) {
  if (!loadingMainClass ||
      thread.exception->klass()->name->text() != "java/lang/UnsupportedClassVersionError") {
    return;
  }
  const auto error = thread.handle(thread.takeException());
  const Object* message =
      newString(thread, toUtf8(error->load(offsets::Throwable_detailMessage)) +
                            "\ntazza runs Java 17: compile with javac --release 17");
  if (message != nullptr) {
    error->store(offsets::Throwable_detailMessage, message);
  }
  thread.exception = error.get();
}

void runMain(Thread& thread, MainKind kind, const std::string& what,
             const std::vector<std::string>& arguments) {
  callMain(thread, kind, what, arguments);
  const int status = thread.hasException() ? 1 : 0;
  endJavaThread(thread);
  shutDownLibrary(thread);
  halt(thread, status);
}

}  // namespace tazza::jdk
