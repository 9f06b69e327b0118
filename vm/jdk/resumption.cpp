#include "vm/jdk/resumption.h"

#include <unistd.h>

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/clock.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/library.h"
#include "vm/jdk/native_binding.h"

namespace tazza::jdk {
namespace {

constexpr std::string_view kVm = "jdk/internal/misc/VM";
constexpr std::string_view kStaticProperty = "jdk/internal/util/StaticProperty";
constexpr std::string_view kModuleBootstrap = "jdk/internal/module/ModuleBootstrap";

// The module options that initPhase2 applies last, to a finished layer.
constexpr std::string_view kLayerAdjustments[] = {"jdk.module.addopens.", "jdk.module.addexports.",
                                                  "jdk.module.addreads."};

// The beginnings of the properties that are read again on resuming, by all who had read them.
constexpr std::string_view kRenewedProperties[] = {"user.",
                                                   "java.class.path",
                                                   "java.library.path",
                                                   "java.io.tmpdir",
                                                   "file.encoding",
                                                   "sun.stdout.encoding",
                                                   "sun.stderr.encoding",
                                                   "line.separator",
                                                   "jdk.serialFilter",
                                                   "sun.nio.MaxDirectMemorySize",
                                                   "http.",
                                                   "https.",
                                                   "ftp."};

constexpr std::string_view kLibraryPackages[] = {"java", "jdk", "sun"};

// The static natives by which a class tells its C code of its fields, or the VM of its C code.
constexpr std::string_view kSetUpNames[] = {"registerNatives", "initIDs", "initialize"};
TAZZA_SAVED std::span<Method*> setUpMethods;

bool startsWithAny(std::string_view text, std::span<const std::string_view> beginnings) {
  return std::any_of(beginnings.begin(), beginnings.end(),
                     [&](std::string_view beginning) { return text.starts_with(beginning); });
}

// To read a property, the boot must have used its name as a literal, and literals are interned. So
// this needs no list of what each update of the JDK reads. Only module options have made-up names.
bool wasSettledByBoot(const Snapshot& snapshot, std::string_view property) {
  if (startsWithAny(property, kRenewedProperties) || startsWithAny(property, kLayerAdjustments)) {
    return false;
  }
  return property.starts_with("jdk.module.") ||
         (property.contains('.') && snapshot.mayHaveInterned(property));
}

// A field of an object, or a static one of a boot class that is loaded.
struct Slot {
  Slot(Object* object, std::string_view name)
      : holder(object), offset(libraryField(object->klass(), name)) {}
  Slot(const Class* klass, std::string_view name)
      : holder(mirrorOf(klass)), offset(libraryField(klass, name)) {}

  Object* get() const { return holder->load(offset); }
  void set(const Object* value) const { holder->store(offset, value); }
  template <typename T>
  T& as() const {
    return holder->field<T>(offset);
  }

  Object* holder;
  uint32_t offset;
};

Class* bootClass(std::string_view name) {
  Class* klass = loadedBootClass(name);
  if (klass == nullptr) {
    exitWithError("This JDK boots without " + withDots(name) + ", which tazza does not expect.");
  }
  return klass;
}

Slot staticSlot(std::string_view className, std::string_view name) {
  return {bootClass(className), name};
}

template <typename Action>
void forEachStandardStream(Action action) {
  for (const char* name : {"in", "out", "err"}) {
    action(staticSlot("java/io/FileDescriptor", name));
  }
}

void undoPhase1(Thread& thread) {
  staticSlot(kVm, "initLevel").as<int32_t>() = 0;
  staticSlot(kVm, "savedProps").set(nullptr);
  staticSlot("java/nio/charset/Charset", "defaultCharset").set(nullptr);
  staticSlot("java/lang/Terminator", "handler").set(nullptr);
  for (const char* name : {"props", "in", "out", "err"}) {
    Slot(known::System, name).set(nullptr);
  }
  forEachStandardStream([](Slot descriptor) { Slot(descriptor.get(), "parent").set(nullptr); });
  bootClass(kStaticProperty)->state = ClassState::Linked;

  Object* group = Slot(thread.javaThread, "group").get();
  --Slot(group, "nthreads").as<int32_t>();
  ++Slot(group, "nUnstartedThreads").as<int32_t>();
}

bool isSetUpMethod(const Method& method) {
  return method.is(kStatic) && method.descriptor->text() == "()V" &&
         std::ranges::contains(kSetUpNames, method.name->text());
}

void unbindNatives() {
  std::vector<Method*> setUp;
  for (Class* klass = bootLoader().definedClasses; klass != nullptr; klass = klass->nextInLoader) {
    for (Method& method : klass->methods) {
      if (method.nativeBinding.exchange(kUnbound) != kUnbound && isSetUpMethod(method)) {
        setUp.insert(setUp.begin(), &method);
      }
    }
  }
  setUpMethods = bootLoader().arena.copy(setUp);
}

void renewAppendModes(Thread& thread) {
  Method* getAppend = libraryMethod(bootClass("java/io/FileDescriptor"), "getAppend", "(I)Z");
  forEachStandardStream([&](Slot descriptor) {
    const Handle<Object> stream = thread.handle(descriptor.get());
    const bool appends =
        callJava(thread, getAppend, Slot(stream.get(), "fd").as<int32_t>()).asBoolean();
    Slot(stream.get(), "append").as<bool>() = appends;
  });
}

// Set.of and Map.of iterate in another order in each run, so that no program comes to rely on one.
// The salt has no say in where their elements lie.
void renewSalt() {
  const Class* collections = bootClass("java/util/ImmutableCollections");
  const uint32_t salt = static_cast<uint64_t>(monotonicNanos()) * 0x9e37'79b9'7f4a'7c15 >> 32;
  Slot(collections, "SALT32L").as<int64_t>() = salt;
  Slot(collections, "REVERSE").as<bool>() = salt % 2 == 0;
}

void renewProcessorCount(Thread& thread) {
  Method* count = libraryMethod(bootClass("java/lang/Runtime"), "availableProcessors", "()I");
  const Value processors =
      callJava(thread, count, staticSlot("java/lang/Runtime", "currentRuntime").get());
  staticSlot("java/util/concurrent/ConcurrentHashMap", "NCPU").as<int32_t>() = processors.asInt();
}

// The class path is made absolute at once, so the working directory comes first.
void renewPaths(Thread& thread) {
  Slot(staticSlot("java/io/File", "fs").get(), "userDir")
      .set(staticSlot(kStaticProperty, "USER_DIR").get());

  const auto key = thread.handle(newString(thread, "java.class.path"));
  if (!key) return;
  const auto text = thread.handle(
      callLibrary(thread, kVm, "getSavedProperty", "(Ljava/lang/String;)Ljava/lang/String;", key)
          .asObject());
  if (thread.hasException()) return;
  const Object* path = newLibraryObject(thread, "jdk/internal/loader/URLClassPath",
                                        "(Ljava/lang/String;Z)V", text, false);
  staticSlot("jdk/internal/loader/ClassLoaders", "APP_LOADER")
      .get()
      ->store(libraryField(bootClass("jdk/internal/loader/BuiltinClassLoader"), "ucp"), path);
}

// A malformed option is reported as initPhase2 does it.
void adjustBootLayer(Thread& thread) {
  const auto& properties = bootOptions().properties;
  if (std::none_of(properties.begin(), properties.end(),
                   [](const auto& each) { return startsWithAny(each.first, kLayerAdjustments); })) {
    return;
  }
  const auto layer = thread.handle(Slot(known::System, "bootLayer").get());
  callLibrary(thread, kModuleBootstrap, "addExtraReads", "(Ljava/lang/ModuleLayer;)V", layer);
  if (!thread.hasException()) {
    callLibrary(thread, kModuleBootstrap, "addExtraExportsAndOpens", "(Ljava/lang/ModuleLayer;)Z",
                layer);
  }
  if (const auto error = thread.handle(thread.takeException())) {
    const auto heading =
        thread.handle(newString(thread, "Error occurred during initialization of boot layer"));
    callLibrary(thread, "java/lang/System", "logInitException",
                "(ZZLjava/lang/String;Ljava/lang/Throwable;)V", false, false, heading, error);
    _exit(1);
  }
}

}  // namespace

bool canResume(const Snapshot& snapshot, const BootOptions& options) {
  const auto& [properties, assertions] = std::tie(options.properties, options.assertions);
  return !flags.BytecodeVerificationLocal && !options.systemAssertions &&
         std::none_of(
             assertions.begin(), assertions.end(),
             [](const auto& each) { return startsWithAny(each.first, kLibraryPackages); }) &&
         std::none_of(properties.begin(), properties.end(),
                      [&](const auto& each) { return wasSettledByBoot(snapshot, each.first); });
}

void suspendLibrary(Thread& thread) {
  undoPhase1(thread);
  unbindNatives();
  suspendMainThread(thread);
}

void reattachLibrary(Thread& thread) {
  resumeMainThread(thread);
  renewSalt();
  for (Method* method : setUpMethods) {
    callJava(thread, method);
    if (thread.hasException()) return;
  }
  renewAppendModes(thread);
  renewProcessorCount(thread);
}

void catchUpWithPhase2(Thread& thread) {
  renewPaths(thread);
  if (thread.hasException()) return;
  adjustBootLayer(thread);
  callLibrary(thread, kVm, "initLevel", "(I)V", 2);
  startHeldThreads(thread);
}

}  // namespace tazza::jdk
