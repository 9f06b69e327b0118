#include "reflect/closed_world/registry.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/json.h"
#include "reflect/closed_world/sources.h"
#include "reflect/library.h"
#include "reflect/upcalls.h"
#include "vm/core/classes/loader.h"
#include "vm/core/heap/strings.h"

namespace tazza::closed_world {
namespace {

using reflect::callForObject;
using reflect::callMethod;

constinit reflect::LibraryClass loadersClass{"jdk/internal/loader/ClassLoaders"};
constinit reflect::LibraryMethod applicationLoader{loadersClass, "appClassLoader",
                                                   "()Ljava/lang/ClassLoader;"};
constinit reflect::LibraryClass patternClass{"java/util/regex/Pattern"};
constinit reflect::LibraryMethod compilePattern{patternClass, "compile",
                                                "(Ljava/lang/String;)Ljava/util/regex/Pattern;"};

struct Registry {
  std::mutex mutex;  // For `entries`. Nothing that holds it reaches a safepoint.
  Entries entries;
  // The java.util.regex.Pattern objects of what is no plain name.
  std::vector<Root*> included;
  std::vector<Root*> excluded;
};
Registry* registry = nullptr;  // Never destroyed: daemon threads ask until the process ends.

// A pattern may begin with its module's name and a colon. Modules are not told apart here.
std::string withoutModule(const std::string& pattern) {
  const size_t colon = pattern.find(':');
  const bool hasModule = colon != std::string::npos && pattern.find_first_of("\\/([*+?|^$") > colon;
  return hasModule ? pattern.substr(colon + 1) : pattern;
}

// "*" stays within one level, "**" spans any number, and a backslash escapes.
std::string patternOfGlob(std::string_view glob) {
  std::string pattern;
  std::string literal;
  const auto wildcard = [&](std::string_view spelling, const char* meaning) {
    if (!glob.starts_with(spelling)) return false;
    pattern += literalPattern(std::exchange(literal, "")) + meaning;
    glob.remove_prefix(spelling.size());
    return true;
  };
  while (!glob.empty()) {
    if (wildcard("**/", "(.*/)?") || wildcard("**", ".*") || wildcard("*", "[^/]*")) continue;
    if (glob.front() == '\\' && glob.size() > 1) glob.remove_prefix(1);
    literal += glob.front();
    glob.remove_prefix(1);
  }
  return pattern + literalPattern(literal);
}

void addPattern(Thread& thread, const StatedEntry& stated) {
  const Entry& entry = stated.entry;
  const bool excludes = entry.kind == EntryKind::ExcludedPattern;
  const std::string pattern =
      entry.kind == EntryKind::Glob ? patternOfGlob(entry.name) : withoutModule(entry.name);
  if (!excludes && pattern.starts_with("\\Q") && pattern.find("\\E") == pattern.size() - 2) {
    return addToRegistry({File::Resource, EntryKind::Pattern, {}, pattern});
  }
  const auto text = thread.handle(newString(thread, pattern));
  Object* compiled = text ? compilePattern.call(thread, text) : nullptr;
  if (thread.hasException()) {
    settings().fail(stated.place + ": " + quoteJson(entry.name) + " is no regular expression");
  }
  (excludes ? registry->excluded : registry->included).push_back(newRoot(bootLoader(), compiled));
}

bool matchesAny(Thread& thread, const std::vector<Root*>& patterns, const std::string& name) {
  return std::any_of(patterns.begin(), patterns.end(), [&](Root* pattern) {
    const HandleScope scope(thread);
    const auto text = thread.handle(thread.hasException() ? nullptr : newString(thread, name));
    const auto matcher = callForObject(thread, Handle<Object>(&pattern->object), "matcher",
                                       "(Ljava/lang/CharSequence;)Ljava/util/regex/Matcher;", text);
    return callMethod(thread, matcher, "matches", "()Z").asInt() != 0;
  });
}

// Compares entries with the class path. It loads classes, but links and initialises none.
class Checker {
 public:
  Checker(Thread& thread, Loader& loader) : thread_(thread), loader_(loader) {}

  // Null if there is none. An array stands for its element.
  const Class* find(const std::string& type) {
    const auto [known, isNew] = classes_.try_emplace(type.substr(0, type.find('[')));
    if (isNew) known->second = load(known->first);
    return known->second;
  }

  void check(const StatedEntry& stated) {
    const Entry& entry = stated.entry;
    switch (entry.kind) {
      case EntryKind::Type:
      case EntryKind::WholeType:
      case EntryKind::Serializable:
      case EntryKind::CapturingType: return checkType(stated, entry.type);
      case EntryKind::Proxy:
        for (const std::string& interface : *entry.list) checkType(stated, interface);
        return;
      case EntryKind::Field:
      case EntryKind::Method:
      case EntryKind::QueriedMethod: return checkMember(stated);
      default: return;
    }
  }

 private:
  const Class* load(const std::string& type) {
    for (const char letter : std::string_view("ZBCSIJFDV")) {
      const BasicType primitive = classfile::basicTypeOf(letter);
      if (classfile::primitiveName(primitive) == type) return primitiveClass(primitive);
    }
    const HandleScope scope(thread_);
    Object* string = type.contains('/') ? nullptr : newString(thread_, type);
    std::string name = string != nullptr ? toUtf8(string) : "";
    std::replace(name.begin(), name.end(), '.', '/');
    const Class* klass = name.empty() ? nullptr : loadClass(thread_, loader_, intern(name));
    thread_.takeException();
    return klass;
  }

  void warn(const StatedEntry& stated, const std::string& text) {
    const std::string warning = stated.place + ": " + text;
    if (warned_.insert(warning).second) settings().warn(warning);
  }

  void checkType(const StatedEntry& stated, const std::string& type) {
    if (find(type) == nullptr) {
      warn(stated, "the class " + type + " does not exist on the class path, or cannot be loaded");
    }
  }

  void checkMember(const StatedEntry& stated) {
    const Entry& entry = stated.entry;
    const Class* klass = find(entry.type);
    if (klass == nullptr) return;
    const auto isMeant = [&](const auto& member) {
      return standardUtf8(member.name->text()) == entry.name &&
             (!entry.list || entryOf(entry.file, &member).list == entry.list);
    };
    if (entry.kind == EntryKind::Field) {
      if (std::none_of(klass->fields.begin(), klass->fields.end(), isMeant)) {
        warn(stated, entry.type + " declares no field " + entry.name);
      }
    } else if (std::none_of(klass->methods.begin(), klass->methods.end(), isMeant)) {
      warn(stated, entry.type + " declares no method " + entry.name +
                       (entry.list ? " with these parameter types" : ""));
    }
  }

  Thread& thread_;
  Loader& loader_;
  std::map<std::string, const Class*> classes_;
  std::set<std::string> warned_;
};

void addStated(Thread& thread, Checker& checker, const StatedEntry& stated) {
  const Entry& entry = stated.entry;
  if (!stated.conditionType.empty() && checker.find(stated.conditionType) == nullptr) return;
  if (entry.file == File::Resource && entry.kind != EntryKind::Bundle) {
    return addPattern(thread, stated);
  }
  checker.check(stated);
  Entry plain = entry.plain();
  if (entry.kind == EntryKind::Bundle) plain.name = withoutModule(entry.name);
  addToRegistry(plain);
  if (entry.kind == EntryKind::Flag || entry.kind == EntryKind::WholeType) {
    if (const Class* klass = checker.find(entry.type)) passOnPublicFlags(entry.file, klass);
  }
}

}  // namespace

void loadRegistry(Thread& thread) {
  registry = new Registry;
  const auto loader = thread.handle(applicationLoader.call(thread));
  if (thread.hasException()) return;
  Checker checker(thread, loaderOf(loader.get()));
  for (const Source& source : findSources(thread, loader)) {
    if (thread.hasException()) return;
    const Reading reading = readConfiguration(source);
    if (!reading.error.empty()) settings().fail(reading.error);
    for (const std::string& warning : reading.warnings) settings().warn(warning);
    for (const StatedEntry& stated : reading.entries) addStated(thread, checker, stated);
  }
}

bool isRegistered(const Entry& entry) {
  if (registry == nullptr) return false;
  const std::lock_guard lock(registry->mutex);
  return registry->entries.contains(entry);
}

void addToRegistry(const Entry& entry) {
  if (registry == nullptr) return;
  const std::lock_guard lock(registry->mutex);
  registry->entries.insert(entry);
}

void passOnPublicFlags(File file, const Class* klass) {
  const std::string type = typeNameOf(klass);
  const bool isWhole = isRegistered({file, EntryKind::WholeType, type});
  for (const std::string flag :
       {"allPublicMethods", "allPublicFields", "queryAllPublicMethods", "queryAllPublicFields"}) {
    if (!isRegistered({file, EntryKind::Flag, type, flag}) &&
        !(isWhole && flag.starts_with("query"))) {
      continue;
    }
    const auto mark = [&](const Class* supertype) {
      addToRegistry({file, EntryKind::InheritedFlag, typeNameOf(supertype), flag});
    };
    for (const Class* super = klass->super; super != nullptr; super = super->super) mark(super);
    for (const Class* interface : klass->allInterfaces) mark(interface);
  }
}

bool isRegisteredResource(Thread& thread, const std::string& name) {
  return (isRegistered(
              {File::Resource, EntryKind::Pattern, {}, literalPattern(standardUtf8(name))}) ||
          matchesAny(thread, registry->included, name)) &&
         !matchesAny(thread, registry->excluded, name);
}

}  // namespace tazza::closed_world
