#include "reflect/class_facts.h"

#include <optional>
#include <vector>

#include "classfile/attributes.h"
#include "reflect/results.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::reflect {
namespace {

using classfile::InnerClass;

std::vector<InnerClass> innerClassesOf(const Class* klass) {
  const auto body = klass->attributes.find(klass->pool, "InnerClasses");
  return body ? classfile::innerClasses(*body, klass->majorVersion) : std::vector<InnerClass>();
}

// The entry that describes the class itself. A hidden class's file has its name without the suffix.
std::optional<InnerClass> ownEntry(const Class* klass) {
  std::string_view name = klass->name->text();
  if (klass->isHidden) name = name.substr(0, name.rfind('+'));
  for (const InnerClass& entry : innerClassesOf(klass)) {
    if (klass->pool.className(entry.inner) == name) return entry;
  }
  return std::nullopt;
}

int32_t findModifiers(const Class* klass) {
  const Class* element = klass->elementClass();
  const std::optional<InnerClass> entry = ownEntry(element);
  const int32_t modifiers = (entry ? entry->access : element->access) & ~kSuper;
  if (!klass->isArray()) return modifiers;
  return (modifiers & (kPublic | kPrivate | kProtected)) | kFinal | kAbstract;
}

// Whether the Class entry stands for `klass`. Names come first, so that no other class is loaded.
bool refersTo(Thread& thread, Class* from, uint16_t index, const Class* klass) {
  return index != 0 && from->pool.className(index) == klass->name->text() &&
         resolveClass(thread, from, index) == klass;
}

// A class may claim any other as its outer class, which counts only if that one agrees.
bool checkOuterAgrees(Thread& thread, Class* outer, const Class* inner, bool isMember) {
  for (const InnerClass& entry : innerClassesOf(outer)) {
    if ((isMember ? refersTo(thread, outer, entry.outer, outer) : entry.outer == 0) &&
        refersTo(thread, outer, entry.inner, inner)) {
      return true;
    }
    if (thread.hasException()) return false;
  }
  return fail(
      thread, kIncompatibleClassChangeError,
      {outer->javaName(), " and ", inner->javaName(), " disagree on InnerClasses attribute"});
}

// Adds those of the listed classes that can be loaded. False if the VM itself is in trouble.
bool addLoadable(Thread& thread, Class* from, classfile::Bytes list, std::vector<Class*>& classes) {
  const classfile::IndexList indices{list.data()};
  for (size_t at = 0; at < indices.size(); ++at) {
    if (Class* listed = resolveClass(thread, from, indices[at])) {
      if (!listed->isArray()) classes.push_back(listed);
    } else if (isPending(thread, "java/lang/VirtualMachineError")) {
      return false;
    } else {
      thread.takeException();
    }
  }
  return true;
}

}  // namespace

// Java does not keep these, and asks for them in each call of isEnum or isSynthetic.
int32_t modifiersOf(Thread& /*thread*/, Class* klass) {
  if (klass->modifiers < 0) klass->modifiers = static_cast<int16_t>(findModifiers(klass));
  return klass->modifiers;
}

Object* initializeClassName(Thread& thread, Class* klass) {
  Object* name = internString(thread, klass->javaName());
  if (name != nullptr) klass->mirror.object->store(offsets::Class_name, name);
  return name;
}

Array* interfacesOf(Thread& thread, Class* klass) {
  return newClassArray(thread, klass->interfaces);
}

Object* protectionDomainOf(Thread& /*thread*/, Class* klass) {
  return klass->mirror.object->load(offsets::Class_protectionDomain);
}

Object* signersOf(Thread& thread, Class* klass) {
  Object* signers = klass->mirror.object->load(offsets::Class_signers);
  if (signers == nullptr) return nullptr;
  const HandleScope scope(thread);
  return cloneObject(thread, thread.handle(signers));
}

void setSigners(Thread& /*thread*/, Class* klass, Object* signers) {
  if (klass->isArray() || klass->isPrimitive()) return;
  klass->mirror.object->store(offsets::Class_signers, signers);
}

Object* simpleBinaryName(Thread& thread, Class* klass) {
  const std::optional<InnerClass> entry = ownEntry(klass);
  return entry && entry->name != 0 ? internString(thread, klass->pool.utf8(entry->name)) : nullptr;
}

// Only a member class has one, but a local class's claim is checked all the same.
Object* declaringClass(Thread& thread, Class* klass) {
  const std::optional<InnerClass> entry = ownEntry(klass);
  if (!entry) return nullptr;
  const bool isMember = entry->outer != 0;
  const auto enclosing = klass->attributes.find(klass->pool, "EnclosingMethod");
  if (!isMember && !enclosing) return nullptr;
  Class* outer =
      resolveClass(thread, klass, isMember ? entry->outer : classfile::readU2(enclosing->data()));
  if (outer == nullptr || !checkOuterAgrees(thread, outer, klass, isMember)) return nullptr;
  return isMember ? outer->mirror.object : nullptr;
}

Array* declaredClasses(Thread& thread, Class* klass) {
  std::vector<Class*> members;
  for (const InnerClass& entry : innerClassesOf(klass)) {
    if (refersTo(thread, klass, entry.outer, klass)) {
      members.push_back(resolveClass(thread, klass, entry.inner));
    }
    if (thread.hasException()) return nullptr;
  }
  return newClassArray(thread, members);
}

Array* enclosingMethodInfo(Thread& thread, Class* klass) {
  const classfile::ConstantPool& pool = klass->pool;
  const auto body = klass->attributes.find(pool, "EnclosingMethod");
  if (!body) return nullptr;
  const uint16_t outer = classfile::readU2(body->data());
  const uint16_t method = classfile::readU2(body->data() + 2);  // 0 in an initialiser.
  return buildArray(thread, known::Object, 3, [&](size_t index) -> Object* {
    if (index == 0) return mirrorOf(resolveClass(thread, klass, outer));
    if (method == 0) return nullptr;
    return newString(thread, pool.utf8(index == 1 ? pool.first(method) : pool.second(method)));
  });
}

bool areNestmates(Thread& thread, Class* first, Class* second) {
  const Class* host = nestHostOf(thread, first);
  return !thread.hasException() && host == nestHostOf(thread, second);
}

Array* nestMembers(Thread& thread, Class* klass) {
  Class* host = nestHostOf(thread, klass);
  if (thread.hasException()) return nullptr;
  std::vector<Class*> listed;
  const auto body = host->attributes.find(host->pool, "NestMembers");
  if (body && !addLoadable(thread, host, *body, listed)) return nullptr;
  std::vector<Class*> members{host};
  for (Class* member : listed) {
    if (nestHostOf(thread, member) == host) members.push_back(member);
    if (thread.hasException()) return nullptr;
  }
  return newClassArray(thread, members);
}

Array* permittedSubclasses(Thread& thread, Class* klass) {
  const auto body = klass->attributes.find(klass->pool, "PermittedSubclasses");
  std::vector<Class*> permitted;
  if (!body || !addLoadable(thread, klass, *body, permitted)) return nullptr;
  return newClassArray(thread, permitted);
}

}  // namespace tazza::reflect
