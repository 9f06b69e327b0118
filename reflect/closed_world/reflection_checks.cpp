// Using a member is judged when its Method, Constructor or Field first asks for an accessor, so the
// calls after that one cost nothing. A lookup's result is a copy that may have come with the
// accessor of its root; that is taken away, so that each copy asks once.
#include <algorithm>
#include <array>

#include "reflect/closed_world/checks.h"
#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/elements.h"
#include "reflect/closed_world/registry.h"
#include "reflect/inflation.h"
#include "reflect/library.h"
#include "reflect/member_names.h"
#include "reflect/members.h"
#include "vm/core/classes/interception.h"
#include "vm/core/library.h"

namespace tazza::closed_world {
namespace {

namespace library = reflect::library;

constexpr File kFile = File::Reflection;
constexpr const char* kClassNotFound = "java/lang/ClassNotFoundException";
constexpr const char* kInstantiation = "java/lang/InstantiationException";

constinit reflect::LibraryField methodAccessor{"methodAccessor"};
constinit reflect::LibraryField constructorAccessor{"constructorAccessor"};
constinit reflect::LibraryField fieldAccessor{"fieldAccessor"};
constinit reflect::LibraryField overrideFieldAccessor{"overrideFieldAccessor"};

Class* classAt(Value* arguments, int index) { return classOfMirror(arguments[index].asObject()); }

// Runs the method. Null if there is nothing to judge.
Handle<Object> findOriginally(Thread& thread, Value* arguments) {
  const Value result = callOriginal(thread, arguments);
  return thread.handle(thread.hasException() ? nullptr : result.asObject());
}

void takeAccessorAway(Handle<Object> element) {
  if (library::Method.isClassOf(element.get())) {
    methodAccessor.store(element, nullptr);
  } else if (library::Constructor.isClassOf(element.get())) {
    constructorAccessor.store(element, nullptr);
  } else if (library::Field.isClassOf(element.get())) {
    fieldAccessor.store(element, nullptr);
    overrideFieldAccessor.store(element, nullptr);
  }
}

// For a Method, a Constructor or a Field.
Lookup lookupOf(Object* member, Need need) {
  return library::Field.isClassOf(member)
             ? memberLookup(kFile, reflect::fieldOfReflected(member), need)
             : memberLookup(kFile, reflect::methodOfReflected(member), need);
}

Absence absenceOf(const Lookup& member) {
  if (member.entry.kind != EntryKind::Field) return {"java/lang/NoSuchMethodException"};
  return {"java/lang/NoSuchFieldException", member.entry.name};
}

// Class.forName with a module, which gives null for a class that it lacks; and loadClass.
template <bool kThrows>
Value findClass(Thread& thread, Value* arguments) {
  const Handle<Object> found = findOriginally(thread, arguments);
  if (!found || !isWatching) return found;
  const Caller caller = Caller::of(thread);
  // One loader that asks another is how the VM's own loading goes, too.
  if (!caller.isProgram || (kThrows && caller.method->holder->isSubtypeOf(known::ClassLoader))) {
    return found;
  }
  const Lookup lookup = classLookup(kFile, classOfMirror(found.get()));
  return admit(thread, lookup, caller, {kThrows ? kClassNotFound : nullptr}) ? found : Value();
}

Value findMember(Thread& thread, Value* arguments) {
  const Handle<Object> member = findOriginally(thread, arguments);
  if (!member || !isWatching) return member;
  takeAccessorAway(member);
  const Caller caller = Caller::of(thread);
  // A proxy class hands what it finds to its handler, which may call it.
  const bool isForProxy = caller.method != nullptr && isProxyClass(caller.method->holder);
  if (!caller.isProgram && !isForProxy) return member;
  if (isForProxy || caller.passesConstants()) {
    addToRegistry(lookupOf(member.get(), Need::Use).entry.with(EntryKind::Folded));
  }
  const Lookup lookup = lookupOf(member.get(), Need::Query);
  if (lookup.subject != classAt(arguments, 0)) passOnPublicFlags(kFile, classAt(arguments, 0));
  return admit(thread, lookup, caller, absenceOf(lookup)) ? member : Value();
}

// clang-format off
constexpr std::pair<const char*, const char*> kBulkQueries[] = {
    {"getDeclaredMethods",      "queryAllDeclaredMethods"},
    {"getMethods",              "queryAllPublicMethods"},
    {"getDeclaredConstructors", "queryAllDeclaredConstructors"},
    {"getConstructors",         "queryAllPublicConstructors"},
    {"getDeclaredFields",       "allDeclaredFields"},
    {"getFields",               "allPublicFields"},
    {"getDeclaredClasses",      "allDeclaredClasses"},
    {"getClasses",              "allPublicClasses"},
    {"getRecordComponents",     "allRecordComponents"},
    {"getPermittedSubclasses",  "allPermittedSubclasses"},
    {"getNestMembers",          "allNestMembers"},
    {"getSigners",              "allSigners"}};
// clang-format on

// Whether an element stays in the answer to a bulk query that has no entry itself.
bool isVisible(Thread& thread, Object* element, const Class* asked) {
  if (element->klass() == known::Class) {
    const Class* klass = classOfMirror(element);
    return klass == asked || needsNoMore(thread, classLookup(kFile, klass));
  }
  if (library::RecordComponent.isClassOf(element)) {
    element = library::RecordComponent_accessor.load(element);
  }
  const bool isMember = element != nullptr &&
                        (library::Method.isClassOf(element) || library::Field.isClassOf(element) ||
                         library::Constructor.isClassOf(element));
  return isMember && needsNoMore(thread, lookupOf(element, Need::Query));
}

template <size_t kQuery>
Value findAll(Thread& thread, Value* arguments) {
  const Handle<Array> all(findOriginally(thread, arguments).slot());
  if (!all || !isWatching) return all;
  for (int32_t index = 0; index < all->length; ++index) {
    takeAccessorAway(thread.handle(all->at(index)));
  }
  const Caller caller = Caller::of(thread);
  if (!caller.isProgram) return all;
  const Class* asked = classAt(arguments, 0);
  const auto [question, flag] = kBulkQueries[kQuery];
  passOnPublicFlags(kFile, asked);
  if (admit(thread, bulkLookup(asked, flag, question), caller, {})) return all;
  std::vector<int32_t> kept;
  for (int32_t index = 0; index < all->length && !thread.hasException(); ++index) {
    if (isVisible(thread, all->at(index), asked)) kept.push_back(index);
  }
  if (thread.hasException()) return {};
  return buildArray(thread, all->klass()->component, kept.size(),
                    [&](size_t index) { return all->at(kept[index]); });
}

bool admitUse(Thread& thread, const Lookup& lookup) {
  Caller caller = Caller::of(thread);
  caller.callee = nullptr;  // The member comes as an object, which is no constant.
  return admit(thread, lookup, caller, {kMissingRegistrationError});
}

Value acquireAccessor(Thread& thread, Value* arguments) {
  if (!isWatching) return callOriginal(thread, arguments);
  Lookup lookup = lookupOf(arguments[0].asObject(), Need::Use);
  if (!admitUse(thread, lookup)) return {};
  const Handle<Object> accessor = findOriginally(thread, arguments);
  std::erase(lookup.widerEntries, lookup.entry.with(EntryKind::Folded));
  if (accessor && isCovered(thread, lookup)) reflect::inflateNow(thread, accessor);
  return accessor;
}

Value unreflect(Thread& thread, Value* arguments) {
  Object* member = arguments[1].asObject();
  const bool mayGoOn =
      !isWatching || member == nullptr || admitUse(thread, lookupOf(member, Need::Use));
  return mayGoOn ? callOriginal(thread, arguments) : Value();
}

// Lookup.findVirtual and its kin. A handle can be called, so there is no query without use.
template <typename Member>
Value findForHandle(Thread& thread, Value* arguments) {
  const Handle<Object> name = findOriginally(thread, arguments);
  const Caller caller = name && isWatching ? Caller::of(thread) : Caller();
  if (!caller.isProgram) return name;
  passOnPublicFlags(kFile, classAt(arguments, 2));
  const Lookup lookup = memberLookup(kFile, reflect::targetOf<Member>(name.get()), Need::Use);
  return admit(thread, lookup, caller, absenceOf(lookup)) ? name : Value();
}

Value newInstanceOfClass(Thread& thread, Value* arguments) {
  const Class* klass = classAt(arguments, 0);
  const Method* constructor = isWatching ? klass->findMethod("<init>", "()V") : nullptr;
  const Caller caller = constructor != nullptr ? Caller::of(thread) : Caller();
  const bool mayGoOn =
      !caller.isProgram || admit(thread, memberLookup(kFile, constructor, Need::Use), caller,
                                 {kInstantiation, klass->javaName()});
  return mayGoOn ? callOriginal(thread, arguments) : Value();
}

Value allocateInstance(Thread& thread, Value* arguments) {
  const bool mayGoOn = !isWatching || arguments[1].asObject() == nullptr ||
                       admit(thread, allocationLookup(kFile, classAt(arguments, 1)),
                             Caller::of(thread), {kInstantiation});
  return mayGoOn ? callOriginal(thread, arguments) : Value();
}

constexpr const char* kClass = "java/lang/Class";
constexpr const char* kLookup = "java/lang/invoke/MethodHandles$Lookup";

template <size_t... kQuery>
constexpr auto allChecks(std::index_sequence<kQuery...> /*queries*/) {
  return std::to_array<BuiltinNative>({
      {kClass, kBulkQueries[kQuery].first, nullptr, findAll<kQuery>}...,
      {kClass, "forName", "(Ljava/lang/Module;Ljava/lang/String;)Ljava/lang/Class;",
       findClass<false>},
      {"java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;",
       findClass<true>},
      {kClass, "getMethod", nullptr, findMember},
      {kClass, "getDeclaredMethod", nullptr, findMember},
      {kClass, "getConstructor", nullptr, findMember},
      {kClass, "getDeclaredConstructor", nullptr, findMember},
      {kClass, "getField", nullptr, findMember},
      {kClass, "getDeclaredField", nullptr, findMember},
      {kClass, "newInstance", nullptr, newInstanceOfClass},
      {"java/lang/reflect/Method", "acquireMethodAccessor", nullptr, acquireAccessor},
      {"java/lang/reflect/Constructor", "acquireConstructorAccessor", nullptr, acquireAccessor},
      {"java/lang/reflect/Field", "acquireFieldAccessor", nullptr, acquireAccessor},
      {kLookup, "resolveOrFail",
       "(BLjava/lang/Class;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/invoke/MemberName;",
       findForHandle<Field>},
      {kLookup, "resolveOrFail",
       "(BLjava/lang/Class;Ljava/lang/String;Ljava/lang/invoke/MethodType;)"
       "Ljava/lang/invoke/MemberName;",
       findForHandle<Method>},
      {kLookup, "unreflect", nullptr, unreflect},
      {kLookup, "unreflectSpecial", nullptr, unreflect},
      {kLookup, "unreflectConstructor", nullptr, unreflect},
      {kLookup, "unreflectGetter", nullptr, unreflect},
      {kLookup, "unreflectSetter", nullptr, unreflect},
      {kLookup, "unreflectVarHandle", nullptr, unreflect},
      {"sun/misc/Unsafe", "allocateInstance", nullptr, allocateInstance},
  });
}

constexpr auto kChecks = allChecks(std::make_index_sequence<std::size(kBulkQueries)>());

}  // namespace

std::span<const BuiltinNative> reflectionChecks() { return kChecks; }

bool admitForName(Thread& thread, const Class* klass) {
  const Caller caller = Caller::of(thread);
  return !caller.isProgram || admit(thread, classLookup(kFile, klass), caller, {kClassNotFound});
}

}  // namespace tazza::closed_world
