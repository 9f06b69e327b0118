#include "reflect/closed_world/lookup.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "classfile/assembler.h"
#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/recorder.h"
#include "reflect/closed_world/registry.h"
#include "reflect/closed_world/writer.h"
#include "reflect/upcalls.h"
#include "vm/core/classes/loader.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/strings.h"
#include "vm/core/library.h"

namespace tazza::closed_world {
namespace {

// While a loader is asked a question of ours, what it looks up is not the program's doing.
thread_local bool isAskingLoader = false;

bool hasClassFile(Thread& thread, const Class* klass) {
  const HandleScope scope(thread);
  const auto name = thread.handle(newString(thread, std::string(klass->name->text()) + ".class"));
  isAskingLoader = true;
  const auto found =
      reflect::callForObject(thread, Handle<Object>(&klass->loader->object.object), "getResource",
                             "(Ljava/lang/String;)Ljava/net/URL;", name);
  isAskingLoader = false;
  return thread.takeException() != nullptr || found;
}

// A class that is made at run time may have another name in the next run, so no entry can name it.
bool isGenerated(Thread& thread, const Class* subject) {
  if (subject == nullptr) return false;
  const Class* klass = subject->elementClass();
  if (klass->isHidden || isProxyClass(klass)) return true;
  if (klass->loader->isPrivileged() || isOfJdk(klass)) return false;

  // The name is in the key because an unloaded class's address may be used again.
  static std::mutex mutex;
  static auto& answers = *new std::map<std::pair<const Class*, const Symbol*>, bool>;
  const std::pair key(klass, klass->name);
  std::unique_lock lock(mutex);
  if (const auto known = answers.find(key); known != answers.end()) return known->second;
  lock.unlock();
  const bool answer = !hasClassFile(thread, klass);
  lock.lock();
  return answers[key] = answer;
}

bool isDenied(const Lookup& lookup) {
  Entry denial = lookup.entry;
  denial.file = File::Deny;
  return lookup.entry.file == File::Serialization && isRegistered(denial);
}

std::string adviceOn(const Lookup& lookup) {
  return isDenied(lookup) ? "is denied by the serialization deny list"
                          : "is not registered: add " + describeAddition(lookup.entry);
}

void warnOnce(const Lookup& lookup, const Caller& caller) {
  static std::mutex mutex;
  static auto& warned = *new Entries;
  const std::lock_guard lock(mutex);
  if (warned.insert(lookup.entry).second) {
    settings().warn(standardUtf8(fmt::format("{} tried to {} {}, which {}", caller.describe(),
                                             lookup.action, lookup.element, adviceOn(lookup))));
  }
}

// Its only constructor also wants the bundle's name and a key.
void throwMissingResource(Thread& thread, const std::string& message, const std::string& bundle) {
  Class* klass = libraryClass(thread, "java/util/MissingResourceException");
  const auto exception = thread.handle(klass != nullptr ? newInstance(thread, klass) : nullptr);
  const auto string = [&](const std::string& text) {
    return thread.handle(thread.hasException() ? nullptr : newString(thread, text));
  };
  reflect::callMethod(thread, exception, "<init>",
                      "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V", string(message),
                      string(bundle), string(""));
  if (!thread.hasException()) thread.exception = exception.get();
}

void refuse(Thread& thread, const Lookup& lookup, const Absence& absence) {
  if (settings().throwsErrors || absence.exception == kMissingRegistrationError) {
    return throwNew(thread, kMissingRegistrationError,
                    fmt::format("The program tried to reflectively {} {} without it being "
                                "registered for runtime reflection. It {}",
                                lookup.action, lookup.element, adviceOn(lookup)));
  }
  const std::string message = fmt::format(
      "{} (it {})", absence.message.empty() ? lookup.element : absence.message, adviceOn(lookup));
  if (lookup.entry.kind == EntryKind::Bundle) {
    throwMissingResource(thread, message, lookup.element);
  } else if (absence.exception != nullptr) {
    throwNew(thread, absence.exception, message);
  }
}

}  // namespace

void defineErrors(Thread& thread) {
  using namespace classfile;
  constexpr std::string_view kSuperName = "java/lang/Error";
  constexpr std::string_view kDescriptor = "(Ljava/lang/String;)V";
  for (const char* name : {kMissingRegistrationError, kUnsupportedFeatureError}) {
    ClassAssembler error(kPublic | kFinal | kSuper, name, kSuperName);
    CodeAssembler code;
    code.load(BasicType::Reference, code.newLocal(BasicType::Reference));
    code.load(BasicType::Reference, code.newLocal(BasicType::Reference));
    code.invoke(
        Bytecode::invokespecial,
        error.memberEntry(Tag::Methodref, error.classEntry(kSuperName), "<init>", kDescriptor),
        kDescriptor);
    code.returnValue(BasicType::Void);
    error.addMethod(kPublic, "<init>", kDescriptor, code);
    const std::vector<uint8_t> bytes = error.finish();
    ClassDefinition definition;
    definition.bytes = bytes;
    definition.isAssembledByVm = true;
    if (defineClass(thread, bootLoader(), definition) == nullptr) return;
  }
}

bool isCovered(Thread& thread, const Lookup& lookup) {
  if (lookup.isResource) return isRegisteredResource(thread, lookup.element);
  return !isDenied(lookup) &&
         (isRegistered(lookup.entry) ||
          std::any_of(lookup.widerEntries.begin(), lookup.widerEntries.end(), isRegistered));
}

bool needsNoMore(Thread& thread, const Lookup& lookup) {
  return isCovered(thread, lookup) || isGenerated(thread, lookup.subject);
}

bool admit(Thread& thread, const Lookup& lookup, const Caller& caller, const Absence& absence) {
  if (!caller.isProgram || isAskingLoader) return true;
  // Constants are recorded too, as by GraalVM's agent: an image builder may fold fewer of them.
  if (!settings().recordFolder.empty() && !isGenerated(thread, lookup.subject)) {
    record(lookup.entry);
  }
  if (!settings().enforces || needsNoMore(thread, lookup) || thread.hasException() ||
      (caller.passesConstants() && !isDenied(lookup))) {
    return !thread.hasException();
  }
  // A framework may swallow the error, or fail again as it prints it.
  if (settings().onlyWarns || settings().throwsErrors) warnOnce(lookup, caller);
  if (settings().onlyWarns) return true;
  refuse(thread, lookup, absence);
  return false;
}

}  // namespace tazza::closed_world
