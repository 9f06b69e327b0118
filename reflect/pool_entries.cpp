#include "reflect/pool_entries.h"

#include <algorithm>

#include "reflect/library.h"
#include "reflect/members.h"
#include "reflect/results.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::reflect {
namespace {

using classfile::Tag;

Class* classAt(Thread& thread, Class* klass, uint16_t index, Loading loading) {
  if (loading == Loading::Allowed) return resolveClass(thread, klass, index);
  Class* resolved = resolvedClassOrNull(klass, index);
  return resolved != nullptr
             ? resolved
             : findLoadedClass(*klass->loader, klass->symbolAt(klass->pool.first(index)));
}

Object* throwLookUpFailed(Thread& thread, const std::string& what) {
  throwNew(thread, "java/lang/RuntimeException", "Unable to look up " + what + " in target class");
  return nullptr;
}

Array* textsAt(Thread& thread, const classfile::ConstantPool& pool,
               std::initializer_list<uint16_t> indices) {
  return buildArray(thread, known::String, indices.size(),
                    [&](size_t at) { return newString(thread, pool.utf8(indices.begin()[at])); });
}

}  // namespace

Object* newConstantPool(Thread& thread, Class* klass) {
  if (klass->isArray() || klass->isPrimitive()) return nullptr;
  const HandleScope scope(thread);
  const Handle<Object> pool = thread.handle(library::ConstantPool.newInstance(thread));
  if (pool) library::ConstantPool_constantPoolOop.store(pool, klass->mirror.object);
  return pool.get();
}

bool checkPoolEntry(Thread& thread, const Class* klass, int32_t index,
                    std::initializer_list<Tag> tags) {
  if (index < 0 || index >= klass->pool.count) {
    throwIllegalArgument(thread, "Constant pool index out of bounds");
    return false;
  }
  if (tags.size() != 0 && !std::ranges::contains(tags, klass->pool.tag(index))) {
    throwIllegalArgument(thread, "Wrong type at constant pool index");
    return false;
  }
  return true;
}

bool checkMemberEntry(Thread& thread, const Class* klass, int32_t index) {
  return checkPoolEntry(thread, klass, index,
                        {Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref});
}

Object* classEntry(Thread& thread, Class* klass, int32_t index, Loading loading) {
  if (!checkPoolEntry(thread, klass, index, {Tag::Class})) return nullptr;
  return mirrorOf(classAt(thread, klass, index, loading));
}

Object* methodEntry(Thread& thread, Class* klass, int32_t index, Loading loading) {
  if (!checkPoolEntry(thread, klass, index, {Tag::Methodref, Tag::InterfaceMethodref})) {
    return nullptr;
  }
  const Class* owner = classAt(thread, klass, klass->pool.first(index), loading);
  if (owner == nullptr) return nullptr;
  Method* method = owner->findMethod(klass->symbolAt(klass->pool.nameIndex(index)),
                                     klass->symbolAt(klass->pool.descriptorIndex(index)));
  return method != nullptr ? newReflectedMethod(thread, method)
                           : throwLookUpFailed(thread, "method");
}

Object* fieldEntry(Thread& thread, Class* klass, int32_t index, Loading loading) {
  if (!checkPoolEntry(thread, klass, index, {Tag::Fieldref})) return nullptr;
  Class* owner = classAt(thread, klass, klass->pool.first(index), loading);
  if (owner == nullptr) return nullptr;
  Field* field = resolveField(thread, nullptr, owner, klass->symbolAt(klass->pool.nameIndex(index)),
                              klass->symbolAt(klass->pool.descriptorIndex(index)));
  return field != nullptr ? newReflectedField(thread, field) : throwLookUpFailed(thread, "field");
}

Array* memberEntryNames(Thread& thread, Class* klass, int32_t index) {
  if (!checkMemberEntry(thread, klass, index)) return nullptr;
  const classfile::ConstantPool& pool = klass->pool;
  return textsAt(
      thread, pool,
      {pool.first(pool.first(index)), pool.nameIndex(index), pool.descriptorIndex(index)});
}

Array* nameAndTypeEntryNames(Thread& thread, Class* klass, int32_t index) {
  if (!checkPoolEntry(thread, klass, index, {Tag::NameAndType})) return nullptr;
  return textsAt(thread, klass->pool, {klass->pool.first(index), klass->pool.second(index)});
}

}  // namespace tazza::reflect
