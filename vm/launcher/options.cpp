#include "vm/launcher/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/core/address_space.h"
#include "vm/core/flags.h"
#include "vm/launcher/closed_world_options.h"
#include "vm/launcher/compile_orders.h"
#include "vm/launcher/quoting.h"
#include "vm/launcher/text.h"
#include "vm/launcher/vm_flags.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

using Value = std::string_view;
using jdk::MainKind;

// HotSpot's least, so that a script which works there works here.
constexpr int64_t kLeastStackKiB = 136;

int64_t sizeOf(std::string_view option, Value value, std::string_view meaning, int64_t least) {
  const std::optional<int64_t> size = parseNumber(value);
  if (!size || *size < least) {
    refuseVmOption(fmt::format("Invalid {0}: {1}{2}\nDid you mean '{1}<size>', such as {1}64m?",
                               meaning, option, value));
  }
  return *size;
}

void setStackSize(Command& command, Value value) {
  const int64_t bytes = sizeOf("-Xss", value, "thread stack size", 0);
  if (bytes > static_cast<int64_t>(kGiB)) {
    refuseVmOption(fmt::format("Invalid thread stack size: -Xss{}\nThe most is 1g.", value));
  }
  const auto size = static_cast<int64_t>(alignUp(bytes, kKiB) / kKiB);
  if (size != 0 && size < kLeastStackKiB) {
    refuseVmOption(fmt::format(
        "The Java thread stack size specified is too small. Specify at least {}k", kLeastStackKiB));
  }
  command.flags.ThreadStackSize = size != 0 ? size : Flags().ThreadStackSize;
}

void defineProperty(Command& command, Value definition) {
  const auto [name, value] = nameAndValue(definition);
  if (name == "java.class.path") {
    command.classPath = value;
  } else if (!name.empty()) {
    command.setProperty(name, value);
  }
}

// The library reads a module option that may be repeated from jdk.module.<kind>.0, .1 and so on.
void addModuleProperty(Command& command, std::string_view kind, Value value) {
  const std::string stem = fmt::format("jdk.module.{}.", kind);
  const auto& properties = command.boot.properties;
  const auto earlier = std::count_if(properties.begin(), properties.end(), [&](const auto& each) {
    return each.first.starts_with(stem);
  });
  command.setProperty(stem + std::to_string(earlier), value);
}

void patchModule(Command& command, Value value) {
  if (value.starts_with("java.") || value.starts_with("jdk.")) {
    refuseVmOption("Error: tazza does not support --patch-module for the JDK's own modules");
  }
  addModuleProperty(command, "patch", value);
}

void setDirectMemory(Command& command, Value value) {
  const int64_t size = sizeOf("-XX:MaxDirectMemorySize=", value, "direct memory size", 0);
  command.setProperty("sun.nio.MaxDirectMemorySize", std::to_string(size));
}

void appendToBootPath(Command& command, Value path) {
  Words& entries = command.boot.appendedBootPath;
  for (const std::string_view entry : split(path, ':')) {
    if (!entry.empty()) {
      entries.emplace_back(entry);
    }
  }
  command.setProperty("jdk.boot.class.path.append", join(entries, ':'));
}

// HotSpot takes a fraction, and scripts write 75.0.
void setMemoryShare(Command& command, Value percent) {
  setFlag(command, fmt::format("MaxRAMPercentage={}", percent.substr(0, percent.find('.'))));
}

void setVerification(Command& command, Value mode) {
  const bool all = mode.empty() || mode == "all";
  if (!all && mode != "remote" && mode != "none") {
    refuseVmOption(fmt::format("Unrecognized verification option: -Xverify:{}", mode));
  }
  if (mode == "none") {
    report::warn(
        "Options -Xverify:none and -noverify were deprecated in JDK 13 and will likely be removed "
        "in a future release.");
  }
  command.flags.BytecodeVerificationLocal = all;
  command.flags.BytecodeVerificationRemote = mode != "none";
}

template <Action action, bool toStandardError>
void choose(Command& command, Value /*none*/) {
  command.action = action;
  command.toStandardError = toStandardError;
}

template <bool toStandardError>
void showVersion(Command& command, Value /*none*/) {
  command.showVersion = true;
  command.toStandardError = toStandardError;
}

void addRival(Command& command, Value options) {
  std::optional<Words> words = splitVariable(options);
  if (!words) {
    throw LaunchError(fmt::format("Error: Unmatched quote in --with={}", options));
  }
  command.action = Action::Compare;
  command.rivals.push_back(std::move(*words));
}

void setRuns(Command& command, Value number) {
  command.runs = parseNumber(number);
  if (command.runs.value_or(0) < 1) {
    throw LaunchError(fmt::format("Error: --runs requires a number from 1 up, not '{}'", number));
  }
  command.action = Action::Compare;
}

void ignore(Command& /*command*/, Value /*value*/) {}

constexpr std::string_view kModules = "modules to be specified";

// clang-format off
constexpr Option kActionOptions[] = {
    {"-jar", "", "run a jar's Main-Class", [](Command& c, Value) { c.kind = MainKind::Jar; }},
    {"-m --module", "", "run a module's main class",
     [](Command& c, Value) { c.kind = MainKind::Module; }},
    {"--source", "<version>", "compile a source file for this version of Java, and run it",
     [](Command& c, Value v) {
       c.kind = MainKind::Source;
       c.setProperty("jdk.internal.javac.source", v);
     }, "source version"},
    {"--compare", "", "run interpreted, then compiled; compare outputs and times",
     choose<Action::Compare, false>},
    {"--with=*", "<options>", "race these options instead; `java` first means the stock VM", addRival},
    {"--runs", "<number>", "how often --compare runs each", setRuns, "a number"},
    {"--make-image", "<file>", "write a start-up image, as the build does",
     [](Command& c, Value v) {
       c.action = Action::MakeImage;
       c.imageToMake = v;
     }, "a file"},
    {"--list-modules", "", "list the modules that can be found", choose<Action::ListModules, false>},
    {"--version", "", "print the version", choose<Action::Version, false>},
    {"-version", "", "the same, on standard error", choose<Action::Version, true>},
    {"--help --help-extra", "", "print the options and flags", choose<Action::Help, false>},
    {"-help -h -? -X", "", "the same, on standard error", choose<Action::Help, true>},
    {"--print-manual", "", "print the manual page, for man -l", choose<Action::Manual, false>},
    {"--print-completion", "", "print the completion script for bash",
     choose<Action::Completion, false>},
};

constexpr Option kLauncherOptions[] = {
    {"-cp -classpath --class-path", "<path>",
     "folders and jars, with : between them; dir/* is every jar in dir",
     [](Command& c, Value v) { c.classPath = v; }, "class path specification"},
    {"--jdk", "<folder>", "the OpenJDK 17 whose class library to use",
     [](Command& c, Value v) { c.jdk = v; }, "the folder of a JDK"},
    {"-Xshare:off", "", "boot the class library without the start-up image",
     [](Command& c, Value) { c.usesImage = false; }},
    {"-Xshare:auto -Xshare:on", "", "use the image if it fits (the default)",
     [](Command& c, Value) { c.usesImage = true; }},
    {"--record-preload-list", "<file>", "list what this run uses of the library, for images to hold",
     [](Command& c, Value v) { c.listToRecord = v; }, "a file"},
    // The parser obeys it while it reads the files in.
    {"--disable-@files", "", "read no more argument files", ignore},
    {"-XshowSettings -XshowSettings:*", "<vm, properties, locale or system>",
     "print those settings and go on",
     [](Command& c, Value v) { c.settingsToShow = fmt::format("-XshowSettings:{}", v); }},
    {"--show-version", "", "print the version and go on", showVersion<false>},
    {"-showversion", "", "the same, on standard error", showVersion<true>},
};

constexpr Option kRuntimeOptions[] = {
    {"-D*", "<name>=<value>", "set a system property", defineProperty},
    {"-Xmx* -mx*", "<size>", "the heap's limit, such as 512m or 2g",
     [](Command& c, Value v) { c.flags.MaxHeapSize = sizeOf("-Xmx", v, "maximum heap size", 1); }},
    {"-Xms* -ms*", "<size>", "how far the heap grows before any full collection",
     [](Command& c, Value v) {
       c.flags.InitialHeapSize = sizeOf("-Xms", v, "initial heap size", 0);
     }},
    {"-Xmn*", "<size>", "the nursery's size",
     [](Command& c, Value v) {
       c.flags.MaxNewSize = sizeOf("-Xmn", v, "initial young generation size", 1);
     }},
    {"-Xnoclassgc", "", "never unload classes",
     [](Command& c, Value) { c.flags.ClassUnloading = false; }},
    {"-Xss* -ss*", "<size>", "each thread's stack", setStackSize},
    {"-XX:MaxDirectMemorySize=*", "<size>", "the limit on direct buffers", setDirectMemory},
    {"-XX:MaxRAMPercentage=*", "<percent>", "the flag below; a fraction is dropped", setMemoryShare},
    {"-XX:OnOutOfMemoryError=*", "<command>", "run this when memory runs out; %p is the process",
     [](Command& c, Value v) { c.outOfMemoryCommands.emplace_back(v); }},
    {"-Xbootclasspath/a:*", "<path>", "folders and jars for the boot loader", appendToBootPath},
    {"--enable-preview", "", "allow the preview features of Java 17",
     [](Command& c, Value) { c.flags.EnablePreview = true; }},
    {"-ea -ea:* -enableassertions -enableassertions:*", "<class or package...>",
     "enable assertions", [](Command& c, Value v) { c.boot.assertions.emplace_back(v, true); }},
    {"-da -da:* -disableassertions -disableassertions:*", "<class or package...>",
     "disable assertions", [](Command& c, Value v) { c.boot.assertions.emplace_back(v, false); }},
    {"-esa -enablesystemassertions", "", "enable the JDK's own assertions",
     [](Command& c, Value) { c.boot.systemAssertions = true; }},
    {"-dsa -disablesystemassertions", "", "disable them",
     [](Command& c, Value) { c.boot.systemAssertions = false; }},
    {"-Xverify -Xverify:*", "<all, remote or none>",
     "verify every class, all but the boot loader's (the default), or none", setVerification},
    {"-noverify", "", "the same as -Xverify:none",
     [](Command& c, Value) { setVerification(c, "none"); }},
    {"-verbose -verbose:class -Xlog:class+load", "", "log each class that loads",
     [](Command& c, Value) { c.logClasses = true; }},
    {"-verbose:gc -Xlog:gc", "", "log each collection",
     [](Command& c, Value) { c.flags.PrintGC = true; }},
    // It applies to the options before it too, so the parser looks for it first.
    {"-XX:+IgnoreUnrecognizedVMOptions", "", "pass over unknown -X and -XX: options", ignore},
};

constexpr Option kModuleOptions[] = {
    {"-p --module-path", "<path>", "folders and jars of modules, with : between them",
     [](Command& c, Value v) { c.setProperty("jdk.module.path", v); }, "module path specification"},
    {"--upgrade-module-path", "<path>", "modules that replace upgradeable ones of the JDK",
     [](Command& c, Value v) { c.setProperty("jdk.module.upgrade.path", v); },
     "module path specification"},
    {"--add-modules", "<module>,...", "resolve these modules too",
     [](Command& c, Value v) { addModuleProperty(c, "addmods", v); }, kModules},
    {"--limit-modules", "<module>,...", "see only these modules and what they need",
     [](Command& c, Value v) { c.setProperty("jdk.module.limitmods", v); }, kModules},
    {"--add-opens", "<module>/<package>=<module>,...", "open a package to reflection",
     [](Command& c, Value v) { addModuleProperty(c, "addopens", v); }, kModules},
    {"--add-exports", "<module>/<package>=<module>,...", "export a package",
     [](Command& c, Value v) { addModuleProperty(c, "addexports", v); }, kModules},
    {"--add-reads", "<module>=<module>,...", "let one module read others",
     [](Command& c, Value v) { addModuleProperty(c, "addreads", v); }, kModules},
    {"--enable-native-access", "<module>,...", "let modules call restricted methods",
     [](Command& c, Value v) { addModuleProperty(c, "enable.native.access", v); }, kModules},
    {"--patch-module", "<module>=<path>", "add classes to a module that is not the JDK's",
     patchModule, kModules},
};

constexpr Option kCompilerOptions[] = {
    {"-Xint", "", "only interpret", [](Command& c, Value) { c.flags.UseCompiler = false; }},
    {"-Xmixed", "", "interpret, and compile what is hot (the default)",
     [](Command& c, Value) { c.flags.UseCompiler = true; }},
    {"-Xbatch", "", "wait for each compile, which makes logs repeatable",
     [](Command& c, Value) { c.flags.BackgroundCompilation = false; }},
    {"-Xcomp", "", "compile each method at its first call",
     [](Command& c, Value) {
       c.flags.UseCompiler = true;
       c.flags.BackgroundCompilation = false;
       c.flags.CompileThreshold = 0;
     }},
    {"-XX:CompileCommand=*", "<command>,<Class::method>",
     "exclude, dontinline, inline, compileonly, print, PrintInlining, log", readCompileCommand},
    {"-XX:CompileCommandFile=*", "<file>", "such commands, one a line", readCompileCommandFile},
    {"-XX:CompileOnly=*", "<Class::method>,...", "short for compileonly", readCompileOnly},
    {"-XX:LogFile=*", "<file>", "for -XX:+LogCompilation; %p is the process's number",
     [](Command& c, Value v) { c.xmlLogFile = v; }},
    {"-XX:DumpGeneratedClasses=*", "<folder>", "save accessors, proxies and lambdas for javap",
     [](Command& c, Value v) { c.classDumpFolder = v.empty() ? "." : v; }},
    {"-XX:*", "<flag>", "set one of the flags below", setFlag},
};

constexpr Option kLogOptions[] = {
    {"--report", "<file>", "explain the run in one page (.html), or to scripts (.json)",
     [](Command& c, Value v) { c.reports.emplace_back(v); }, "a file"},
    {"--source-path", "<path>", "folders where the report finds sources, with : between them",
     [](Command& c, Value v) { c.sourcePath = v; }, "a path"},
    {"--log-only", "<Class::method>", "limit the logs to these methods and their classes",
     readLogPattern, "a method pattern"},
    {"--log-file", "<file>", "send the logs there, and not to standard output",
     [](Command& c, Value v) { c.logFile = v; }, "a file"},
    {"--log-prefix", "<text>", "begin each line of the logs with this",
     [](Command& c, Value v) { c.logPrefix = v; }, "a text"},
};

constexpr Option kClosedWorldOptions[] = {
    {"-H:*", "<option>", "configure -XX:+ClosedWorldReflection: see docs/closed-world.md",
     readHostedOption},
    {"-agentlib:native-image-agent=*", "config-output-dir=<folder>",
     "record what the run reflects on; config-merge-dir adds to a record", readAgentOptions},
};

constexpr Option kOtherOptions[] = {
    {"-server -client -Xdebug -Xdiag "
     "-Xlog:disable --illegal-access=*", "<mode>", "accepted and ignored", ignore},
    {"-Xlog:* -Xloggc:*", "<log>", "ignored, with a warning",
     [](Command&, Value v) { warnOfIgnored(fmt::format("the log '{}'", v)); }},
    {"-javaagent:* -agentlib:* -agentpath:* -Xrun*", "<agent>", "refused: there is no JVMTI",
     [](Command&, Value v) {
       refuseVmOption(fmt::format(
           "Error: tazza does not support Java agents or JVMTI agents, so it cannot load '{}'", v));
     }},
};
// clang-format on

constexpr Section kSections[] = {{"What to do", kActionOptions, Scope::OneLaunch},
                                 {"Launching", kLauncherOptions, Scope::Launcher},
                                 {"Running", kRuntimeOptions, Scope::Vm},
                                 {"Modules", kModuleOptions, Scope::Vm},
                                 {"Compiling", kCompilerOptions, Scope::Vm},
                                 {"Explaining", kLogOptions, Scope::Launcher},
                                 {"Closed world", kClosedWorldOptions, Scope::Vm},
                                 {"Other options of java", kOtherOptions, Scope::Vm}};

}  // namespace

std::string Spelling::usage() const {
  if (option->takesNextWord()) {
    return fmt::format("{} {}", text, option->valueName);
  }
  return fmt::format("{}{}", text, isJoined ? option->valueName : "");
}

std::span<const Section> allSections() { return kSections; }

const std::vector<Spelling>& allSpellings() {
  static const std::vector<Spelling> all = [] {
    std::vector<Spelling> spellings;
    for (const Section& section : kSections) {
      for (const Option& option : section.options) {
        for (const std::string_view text : split(option.spellings, ' ')) {
          spellings.push_back(
              {text.substr(0, text.find('*')), text.ends_with('*'), &option, section.scope});
        }
      }
    }
    return spellings;
  }();
  return all;
}

const Spelling* findSpelling(std::string_view word) {
  for (const Spelling& spelling : allSpellings()) {
    if (spelling.isJoined ? word.starts_with(spelling.text) : word == spelling.text) {
      return &spelling;
    }
  }
  return nullptr;
}

}  // namespace tazza::launcher
