// The objects are filled in field by field. Their constructors do nothing else, and would cost a
// call into Java for each member.
#include "reflect/members.h"

#include <vector>

#include "classfile/attributes.h"
#include "reflect/library.h"
#include "reflect/pool_entries.h"
#include "reflect/results.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::reflect {
namespace {

// A new object whose fields are set one after another, until finding a value throws.
class NewObject {
 public:
  NewObject(Thread& thread, LibraryClass& klass)
      : thread_(thread), scope_(thread), object_(thread.handle(klass.newInstance(thread))) {}

  explicit operator bool() const { return !thread_.hasException(); }
  Object* result() const { return *this ? object_.get() : nullptr; }

  bool set(LibraryField& field, const Object* value) {
    field.store(object_, value);
    return static_cast<bool>(*this);
  }
  template <typename T>
  void setPrimitive(LibraryField& field, T value) {
    field.in<T>(object_.get()) = value;
  }

 private:
  Thread& thread_;
  HandleScope scope_;
  Handle<Object> object_;
};

Object* mirrorOfDescriptor(Thread& thread, const Class* user, std::string_view descriptor) {
  return mirrorOf(loadClassOfDescriptor(thread, *user->loader, descriptor));
}

Array* exceptionTypes(Thread& thread, const Method* method) {
  const auto body = method->attributes.find(method->holder->pool, "Exceptions");
  if (!body) return newClassArray(thread, {});
  const classfile::IndexList classes{body->data()};
  return buildArray(thread, known::Class, classes.size(), [&](size_t index) {
    return mirrorOf(resolveClass(thread, method->holder, classes[index]));
  });
}

template <typename Member>
bool describeMember(Thread& thread, NewObject& object, MemberFields& fields, const Member* member,
                    std::span<Member> declared) {
  object.setPrimitive(fields.slot, static_cast<int32_t>(member - declared.data()));
  object.setPrimitive(fields.modifiers, int32_t{member->access});
  return object.set(fields.clazz, member->holder->mirror.object) &&
         object.set(fields.signature, attributesOf(member).signature(thread)) &&
         object.set(fields.annotations, attributesOf(member).annotations(thread));
}

bool describeExecutable(Thread& thread, NewObject& object, ExecutableFields& fields,
                        const Method* method, std::span<const std::string_view> parameters) {
  const auto parameterType = [&](size_t index) {
    return mirrorOfDescriptor(thread, method->holder, parameters[index]);
  };
  return describeMember(thread, object, fields, method, method->holder->methods) &&
         object.set(fields.parameterTypes,
                    buildArray(thread, known::Class, parameters.size(), parameterType)) &&
         object.set(fields.exceptionTypes, exceptionTypes(thread, method)) &&
         object.set(fields.parameterAnnotations,
                    attributesOf(method).bytes(thread, "RuntimeVisibleParameterAnnotations"));
}

Object* newReflected(Thread& thread, Method* method) { return newReflectedMethod(thread, method); }
Object* newReflected(Thread& thread, Field* field) { return newReflectedField(thread, field); }

// Linking first makes a class that cannot be verified fail here, as it does on HotSpot.
template <typename Member, typename Filter>
Array* declaredMembers(Thread& thread, Class* klass, std::span<Member> members,
                       LibraryClass& reflectedClass, bool publicOnly, Filter belongs) {
  if (!klass->isArray() && !klass->isPrimitive() && !linkClass(thread, klass)) return nullptr;
  std::vector<Member*> chosen;
  for (Member& member : members) {
    if ((!publicOnly || member.is(kPublic)) && belongs(member)) chosen.push_back(&member);
  }
  return buildArray(thread, reflectedClass.get(thread), chosen.size(),
                    [&](size_t index) { return newReflected(thread, chosen[index]); });
}

Object* newRecordComponent(Thread& thread, Class* record, const classfile::Member& component) {
  const std::string_view name = record->pool.utf8(component.nameIndex);
  const std::string_view type = record->pool.utf8(component.descriptorIndex);
  Method* accessor = record->findMethod(name, "()" + std::string(type));
  const ReflectedAttributes attributes{record, component.attributes};
  NewObject object(thread, library::RecordComponent);
  const bool complete =
      object && object.set(library::RecordComponent_clazz, record->mirror.object) &&
      object.set(library::RecordComponent_name, internString(thread, name)) &&
      object.set(library::RecordComponent_type, mirrorOfDescriptor(thread, record, type)) &&
      (accessor == nullptr ||
       object.set(library::RecordComponent_accessor, newReflectedMethod(thread, accessor))) &&
      object.set(library::RecordComponent_signature, attributes.signature(thread)) &&
      object.set(library::RecordComponent_annotations, attributes.annotations(thread)) &&
      object.set(library::RecordComponent_typeAnnotations, attributes.typeAnnotations(thread));
  return complete ? object.result() : nullptr;
}

// `entry` is in a MethodParameters attribute (JVMS 4.7.24), whose indices are checked only now.
Object* newParameter(Thread& thread, Handle<Object> executable, const uint8_t* entry,
                     int32_t index) {
  const Class* holder = methodOfReflected(executable.get())->holder;
  const uint16_t name = classfile::readU2(entry);
  if (name != 0 && !checkPoolEntry(thread, holder, name, {classfile::Tag::Utf8})) return nullptr;
  NewObject object(thread, library::Parameter);
  if (!object) return nullptr;
  object.setPrimitive(library::Parameter_modifiers, int32_t{classfile::readU2(entry + 2)});
  object.setPrimitive(library::Parameter_index, index);
  object.set(library::Parameter_executable, executable.get());
  if (name != 0) object.set(library::Parameter_name, newString(thread, holder->pool.utf8(name)));
  return object.result();
}

}  // namespace

Method* methodOfReflected(Object* executable) {
  MemberFields& fields =
      library::Method.isClassOf(executable) ? library::methodFields : library::constructorFields;
  return &classOfMirror(fields.clazz.load(executable))->methods[fields.slot.in(executable)];
}

Field* fieldOfReflected(Object* field) {
  MemberFields& fields = library::fieldFields;
  return &classOfMirror(fields.clazz.load(field))->fields[fields.slot.in(field)];
}

std::string methodDescriptor(Array* parameterTypes, Object* resultType) {
  std::string text = "(";
  for (int32_t index = 0; index < parameterTypes->length; ++index) {
    text += classOfMirror(parameterTypes->at(index))->descriptor();
  }
  return text + ")" + classOfMirror(resultType)->descriptor();
}

// Names are interned because Java compares them by identity.
Object* newReflectedMethod(Thread& thread, Method* method) {
  const auto [parameters, result] = classfile::splitMethodDescriptor(method->descriptor->text());
  if (method->isConstructor()) {
    NewObject object(thread, library::Constructor);
    if (object) describeExecutable(thread, object, library::constructorFields, method, parameters);
    return object.result();
  }
  NewObject object(thread, library::Method);
  const bool complete =
      object && describeExecutable(thread, object, library::methodFields, method, parameters) &&
      object.set(library::Method_name, internString(thread, method->name->text())) &&
      object.set(library::Method_returnType, mirrorOfDescriptor(thread, method->holder, result)) &&
      object.set(library::Method_annotationDefault,
                 attributesOf(method).bytes(thread, "AnnotationDefault"));
  return complete ? object.result() : nullptr;
}

Object* newReflectedField(Thread& thread, Field* field) {
  NewObject object(thread, library::Field);
  if (!object) return nullptr;
  object.setPrimitive(library::Field_trustedFinal, field->isTrustedFinal());
  const bool complete =
      describeMember(thread, object, library::fieldFields, field, field->holder->fields) &&
      object.set(library::Field_name, internString(thread, field->name->text())) &&
      object.set(library::Field_type,
                 mirrorOfDescriptor(thread, field->holder, field->descriptor->text()));
  return complete ? object.result() : nullptr;
}

Array* declaredFields(Thread& thread, Class* klass, bool publicOnly) {
  return declaredMembers(thread, klass, klass->fields, library::Field, publicOnly,
                         [](const Field&) { return true; });
}

Array* declaredMethods(Thread& thread, Class* klass, bool publicOnly) {
  return declaredMembers(thread, klass, klass->methods, library::Method, publicOnly,
                         [](const Method& method) { return method.name->text().front() != '<'; });
}

Array* declaredConstructors(Thread& thread, Class* klass, bool publicOnly) {
  return declaredMembers(thread, klass, klass->methods, library::Constructor, publicOnly,
                         [](const Method& method) { return method.isConstructor(); });
}

Array* recordComponents(Thread& thread, Class* klass) {
  const auto body = klass->attributes.find(klass->pool, "Record");
  if (!body) return nullptr;
  const std::vector<classfile::Member> components = classfile::recordComponents(*body);
  return buildArray(
      thread, library::RecordComponent.get(thread), components.size(),
      [&](size_t index) { return newRecordComponent(thread, klass, components[index]); });
}

Array* parametersOf(Thread& thread, Handle<Object> executable) {
  const Method* method = methodOfReflected(executable.get());
  const auto body = method->attributes.find(method->holder->pool, "MethodParameters");
  if (!body) return nullptr;
  return buildArray(thread, library::Parameter.get(thread), body->front(), [&](size_t index) {
    return newParameter(thread, executable, &(*body)[1 + 4 * index], static_cast<int32_t>(index));
  });
}

}  // namespace tazza::reflect
