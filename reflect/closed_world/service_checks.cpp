// Resources, and the lookups that the JDK makes for the program: bundles, proxies and
// serialization.
#include "reflect/callers.h"
#include "reflect/closed_world/checks.h"
#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/lookup.h"
#include "reflect/library.h"
#include "reflect/upcalls.h"
#include "vm/core/classes/interception.h"
#include "vm/core/classes/modules.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::closed_world {
namespace {

using reflect::callMethod;
using reflect::isBootClass;
using reflect::LibraryMethod;

constexpr const char* kOutputStream = "java/io/ObjectOutputStream";

constinit reflect::LibraryClass collections{"java/util/Collections"};
constinit LibraryMethod emptyEnumeration{collections, "emptyEnumeration",
                                         "()Ljava/util/Enumeration;"};
constinit reflect::LibraryClass streamClass{"java/util/stream/Stream"};
constinit LibraryMethod emptyStream{streamClass, "empty", "()Ljava/util/stream/Stream;"};
constinit reflect::LibraryField describedClass{"cl"};
constinit reflect::LibraryField capturingClass{"capturingClass"};

// Resources.

enum class Answer : uint8_t { Url, InputStream, Enumeration, Stream };

// A class and a module take names that start with a slash, and a class also relative ones.
std::string resourceName(Thread& thread, Value* arguments) {
  const Method* api = interceptedMethodOf(thread);
  const std::string name = toUtf8(arguments[api->argumentCount - 1].asObject());
  if (api->holder != known::Class && api->holder != known::Module) return name;
  if (name.starts_with('/')) return name.substr(1);
  const std::string_view package =
      api->holder == known::Class
          ? classOfMirror(arguments[0].asObject())->elementClass()->packageName()
          : "";
  return package.empty() ? name : std::string(package) + "/" + name;
}

template <Answer kAnswer>
Value findResource(Thread& thread, Value* arguments) {
  const Value result = callOriginal(thread, arguments);
  if (thread.hasException() || result.asObject() == nullptr || !isWatching) return result;
  const auto found = thread.handle(result.asObject());
  const Caller caller = Caller::of(thread);
  if (!caller.isProgram || (kAnswer == Answer::Enumeration &&
                            callMethod(thread, found, "hasMoreElements", "()Z").asInt() == 0)) {
    return found;
  }
  Lookup lookup{{File::Resource, EntryKind::Pattern}};
  lookup.action = "access resource";
  lookup.element = resourceName(thread, arguments);
  lookup.entry.name = literalPattern(standardUtf8(lookup.element));
  lookup.isResource = true;
  if (admit(thread, lookup, caller, {})) return found;

  const auto error = thread.handle(thread.takeException());
  if (kAnswer == Answer::InputStream) callMethod(thread, found, "close", "()V");
  thread.exception = error.get();
  if (error || kAnswer < Answer::Enumeration) return {};
  return (kAnswer == Answer::Stream ? emptyStream : emptyEnumeration).call(thread);
}

// Its arguments are the caller's module, the module to search, the name and the locale.
Value findBundle(Thread& thread, Value* arguments) {
  const Value result = callOriginal(thread, arguments);
  if (thread.hasException() || !isWatching) return result;
  const auto bundle = thread.handle(result.asObject());
  const auto* module =
      fromLowAddress<Module>(arguments[1].asObject()->field<uint32_t>(offsets::Module_vmModule));
  if (isOfJdk(module)) return bundle;
  const std::string name = toUtf8(arguments[2].asObject());
  const Lookup lookup{{File::Resource, EntryKind::Bundle, {}, standardUtf8(name)},
                      {},
                      nullptr,
                      "access resource bundle",
                      name};
  const Absence absence{nullptr, "Can't find bundle for base name " + name};
  return admit(thread, lookup, Caller::nearestInProgram(thread), absence) ? bundle : Value();
}

// Proxies.

// Its arguments are the caller, the loader and the interfaces.
Value findProxyClass(Thread& thread, Value* arguments) {
  const Value result = callOriginal(thread, arguments);
  if (thread.hasException() || !isWatching) return result;
  const auto constructor = thread.handle(result.asObject());
  Lookup lookup{{File::Proxy, EntryKind::Proxy, {}, {}, std::vector<std::string>()}};
  bool hasProgramsInterface = false;
  auto* interfaces = static_cast<Array*>(arguments[2].asObject());
  for (int32_t index = 0; index < interfaces->length; ++index) {
    const Class* interface = classOfMirror(interfaces->at(index));
    hasProgramsInterface |= !isOfJdk(interface) && !interface->is(kAnnotation);
    lookup.entry.list->push_back(typeNameOf(interface));
    lookup.element += (index == 0 ? "interface " : ", interface ") + interface->javaName();
  }
  lookup.widerEntries = {lookup.entry};
  lookup.widerEntries.front().file = File::Serialization;
  lookup.action = "access the proxy class for";
  lookup.element = "[" + lookup.element + "]";
  const Absence absence{kUnsupportedFeatureError,
                        "Proxy class defined by interfaces " + lookup.element + " not found."};
  const Caller caller =
      hasProgramsInterface ? Caller::nearestInProgram(thread) : Caller::of(thread);
  return admit(thread, lookup, caller, absence) ? constructor : Value();
}

// Serialization.

// A stream that fails writes its exception too, which must not fail in turn.
bool isWritingFailure(Thread& thread) {
  for (StackWalker walker(thread); walker.next();) {
    if (isBootClass(walker.method->holder, kOutputStream) &&
        walker.method->name->text() == "writeFatalException") {
      return true;
    }
  }
  return false;
}

// An array's elements are judged one by one, and these three are part of the format itself.
bool isSerializedFreely(const Class* klass) {
  return klass->isArray() || !klass->isSubtypeOf(known::Serializable) ||
         isBootClass(klass, "java/lang/Enum") || isBootClass(klass, "java/lang/reflect/Proxy") ||
         isBootClass(klass, "java/lang/invoke/SerializedLambda");
}

Value serializeIfAdmitted(Thread& thread, Value* arguments, Object* mirror, EntryKind kind,
                          const char* exception) {
  const Class* klass = mirror != nullptr && isWatching ? classOfMirror(mirror) : nullptr;
  const bool isLambda = kind == EntryKind::CapturingType;
  if (klass != nullptr && (isLambda || !isSerializedFreely(klass)) && !isWritingFailure(thread)) {
    const Lookup lookup{{File::Serialization, kind, typeNameOf(klass)},
                        {},
                        klass,
                        isLambda ? "deserialize a lambda of" : "serialize or deserialize",
                        klass->javaName()};
    Caller caller = Caller::nearestInProgram(thread);
    caller.callee = nullptr;  // Constants, such as writeObject(0), say nothing of the classes.
    if (!admit(thread, lookup, caller, {exception})) return {};
  }
  return callOriginal(thread, arguments);
}

Value writeDescriptor(Thread& thread, Value* arguments) {
  return serializeIfAdmitted(thread, arguments, describedClass.load(arguments[1].asObject()),
                             EntryKind::Serializable, "java/io/NotSerializableException");
}

Value readDescriptor(Thread& thread, Value* arguments) {
  return serializeIfAdmitted(thread, arguments, arguments[2].asObject(), EntryKind::Serializable,
                             "java/lang/ClassNotFoundException");
}

Value readLambda(Thread& thread, Value* arguments) {
  return serializeIfAdmitted(thread, arguments, capturingClass.load(arguments[0].asObject()),
                             EntryKind::CapturingType, "java/io/InvalidObjectException");
}

Value findSerializationConstructor(Thread& thread, Value* arguments) {
  return serializeIfAdmitted(thread, arguments, arguments[1].asObject(), EntryKind::Serializable,
                             kUnsupportedFeatureError);
}

constexpr const char* kLoader = "java/lang/ClassLoader";

constexpr BuiltinNative kChecks[] = {
    {"java/lang/Class", "getResource", nullptr, findResource<Answer::Url>},
    {"java/lang/Class", "getResourceAsStream", nullptr, findResource<Answer::InputStream>},
    {"java/lang/Module", "getResourceAsStream", nullptr, findResource<Answer::InputStream>},
    {"java/net/URLClassLoader", "getResourceAsStream", nullptr, findResource<Answer::InputStream>},
    {kLoader, "getResource", nullptr, findResource<Answer::Url>},
    {kLoader, "getResourceAsStream", nullptr, findResource<Answer::InputStream>},
    {kLoader, "getResources", nullptr, findResource<Answer::Enumeration>},
    {kLoader, "resources", nullptr, findResource<Answer::Stream>},
    {kLoader, "getSystemResource", nullptr, findResource<Answer::Url>},
    {kLoader, "getSystemResourceAsStream", nullptr, findResource<Answer::InputStream>},
    {kLoader, "getSystemResources", nullptr, findResource<Answer::Enumeration>},
    {"java/util/ResourceBundle", "getBundleImpl",
     "(Ljava/lang/Module;Ljava/lang/Module;Ljava/lang/String;Ljava/util/Locale;"
     "Ljava/util/ResourceBundle$Control;)Ljava/util/ResourceBundle;",
     findBundle},
    {"java/lang/reflect/Proxy", "getProxyConstructor", nullptr, findProxyClass},
    {kOutputStream, "writeNonProxyDesc", nullptr, writeDescriptor},
    {"java/io/ObjectStreamClass", "initNonProxy", nullptr, readDescriptor},
    {"java/lang/invoke/SerializedLambda", "readResolve", nullptr, readLambda},
    {"sun/reflect/ReflectionFactory", "newConstructorForSerialization", nullptr,
     findSerializationConstructor},
};

}  // namespace

std::span<const BuiltinNative> serviceChecks() { return kChecks; }

}  // namespace tazza::closed_world
