// JNI's invocation API: how a process that is not ours starts the VM from libjvm.so. That is the
// JDK's own launcher under -XXaltjvm, or any C program. The options are those of the command line,
// each in one word.
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <span>

#include "vm/jdk/jni_table.h"
#include "vm/launcher/command_line.h"
#include "vm/launcher/text.h"
#include "vm/launcher/wiring.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

// Version 1.1 had another structure.
bool hasKnownLayout(const JavaVMInitArgs& arguments) {
  return arguments.version != JNI_VERSION_1_1 && jdk::isSupportedJniVersion(arguments.version);
}

// The JDK whose launcher this process is, if it is one: lib/libjli.so defines the function.
std::string homeOfHostLauncher() {
  Dl_info library = {};
  if (dladdr(dlsym(RTLD_DEFAULT, "JLI_Launch"), &library) == 0) {
    return {};
  }
  const std::string path = library.dli_fname;
  return path.substr(0, path.rfind('/')) + "/..";
}

Command commandOf(const JavaVMInitArgs& arguments) {
  constexpr std::string_view kJavaHome = "-Djava.home=";
  std::string home = homeOfHostLauncher();
  void (*exitHook)(jint) = nullptr;
  Words words;
  if (arguments.ignoreUnrecognized != JNI_FALSE) {
    words.emplace_back("-XX:+IgnoreUnrecognizedVMOptions");
  }
  for (const JavaVMOption& option : std::span(arguments.options, arguments.nOptions)) {
    const std::string_view word = option.optionString;
    if (word == "exit") {
      exitHook = reinterpret_cast<decltype(exitHook)>(option.extraInfo);
    } else if (word == "abort" || word == "vfprintf") {
      report::warn("the " + std::string(word) + " hook of JNI_CreateJavaVM is never called");
    } else if (word.starts_with(kJavaHome)) {
      home = word.substr(kJavaHome.size());
    } else if (word.starts_with('-')) {
      words.emplace_back(word);
    } else if (arguments.ignoreUnrecognized == JNI_FALSE || !word.starts_with('_')) {
      throw LaunchError("Unrecognized option: " + std::string(word));
    }
  }

  // JDK_JAVA_OPTIONS belongs to launchers.
  std::vector<OptionVariable> variables = optionVariables();
  std::erase_if(variables, [](const auto& each) { return each.name == "JDK_JAVA_OPTIONS"; });
  for (const OptionVariable& variable : variables) {
    report::writeFully(STDERR_FILENO, variable.note());
  }

  Command command = parseCommandLine(words, variables);
  if (command.action != Action::Run || !command.operands.empty()) {
    throw LaunchError("Error: an embedded VM takes no option that says what to run");
  }
  command.setProperty("java.class.path",
                      command.classPath.value_or(environmentVariable("CLASSPATH")));
  command.jdk = command.jdk.empty() ? home : command.jdk;
  command.boot.exitHook = exitHook;
  return command;
}

jint createVm(JavaVM** vm, JNIEnv** env, const JavaVMInitArgs& arguments) {
  static std::atomic_flag creating;
  if (!hasKnownLayout(arguments)) {
    return JNI_EVERSION;
  }
  if (jdk::hasBooted() || creating.test_and_set()) {
    return JNI_EEXIST;
  }
  try {
    Command command = commandOf(arguments);
    prepareVm(command);
    Thread& thread = jdk::boot(std::move(command.boot));
    becomeSafe(thread);
    *env = jdk::envOf(thread);
    return (*env)->GetJavaVM(vm);
  } catch (const LaunchError& error) {
    // The JDK's launcher adds that ending itself.
    const std::string_view message = error.what();
    report::writeFully(STDERR_FILENO,
                       std::string(message.substr(0, message.find(kCouldNotCreateVm))) + '\n');
    creating.clear();
    return JNI_EINVAL;
  }
}

}  // namespace
}  // namespace tazza::launcher

TAZZA_EXPORT jint JNI_CreateJavaVM(JavaVM** vm, void** env, void* arguments) {
  return tazza::launcher::createVm(vm, reinterpret_cast<JNIEnv**>(env),
                                   *static_cast<const JavaVMInitArgs*>(arguments));
}

TAZZA_EXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {
  return tazza::launcher::hasKnownLayout(*static_cast<const JavaVMInitArgs*>(arguments)) ? JNI_OK
                                                                                         : JNI_ERR;
}
