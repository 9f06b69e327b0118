// The library's classes and fields that the core and the two tiers touch. All are loaded, and all
// offsets found by name, before any Java code runs.
#pragma once

#include <cstdint>
#include <vector>

namespace tazza {

struct Class;
struct Thread;
class FieldPacker;

// clang-format off
#define TAZZA_KNOWN_CLASSES(X)                                         \
  X(Object,             "java/lang/Object")                            \
  X(Class,              "java/lang/Class")                             \
  X(String,             "java/lang/String")                            \
  X(Cloneable,          "java/lang/Cloneable")                         \
  X(Serializable,       "java/io/Serializable")                        \
  X(ClassLoader,        "java/lang/ClassLoader")                       \
  X(Module,             "java/lang/Module")                            \
  X(System,             "java/lang/System")                            \
  X(Thread,             "java/lang/Thread")                            \
  X(Throwable,          "java/lang/Throwable")                         \
  X(Error,              "java/lang/Error")                             \
  X(LinkageError,       "java/lang/LinkageError")                      \
  X(Reference,          "java/lang/ref/Reference")                     \
  X(SoftReference,      "java/lang/ref/SoftReference")                 \
  X(Finalizer,          "java/lang/ref/Finalizer")                     \
  X(MethodHandle,       "java/lang/invoke/MethodHandle")               \
  X(VarHandle,          "java/lang/invoke/VarHandle")                  \
  X(LambdaForm,         "java/lang/invoke/LambdaForm")                 \
  X(MemberName,         "java/lang/invoke/MemberName")                 \
  X(CallSite,           "java/lang/invoke/CallSite")

#define TAZZA_KNOWN_FIELDS(X)                                          \
  X(Class, classLoader) X(Class, module) X(Class, componentType)       \
  X(Class, name) X(Class, classData)                                   \
  X(String, value) X(String, coder)                                    \
  X(ClassLoader, parent) X(ClassLoader, nameAndId)                     \
  X(ClassLoader, unnamedModule) X(ClassLoader, parallelLockMap)        \
  X(Module, name) X(Module, loader)                                    \
  X(Thread, eetop) X(Thread, interrupted) X(Thread, threadStatus)      \
  X(Thread, name)                                                      \
  X(Throwable, backtrace) X(Throwable, depth)                          \
  X(Throwable, detailMessage) X(Throwable, cause)                      \
  X(Throwable, stackTrace)                                             \
  X(Reference, referent) X(Reference, next) X(Reference, discovered)   \
  X(SoftReference, timestamp) X(SoftReference, clock)                  \
  X(MethodHandle, form) X(LambdaForm, vmentry) X(MemberName, clazz)    \
  X(CallSite, target)

// Fields that the VM adds, unseen by reflection. An Int here holds a low address.
#define TAZZA_INJECTED_FIELDS(X)                                                               \
  X(Class,       vmClass,          Int)                                                        \
  X(Class,       protectionDomain, Reference)                                                  \
  X(Class,       signers,          Reference)                                                  \
  X(ClassLoader, vmLoader,         Int)                                                        \
  X(Module,      vmModule,         Int)                                                        \
  X(MemberName,  vmTarget,         Int) /* the resolved Method or Field; 0 until resolved */
// clang-format on

// known::String is the Class.
namespace known {
#define TAZZA_DECLARE(id, name) extern ::tazza::Class* id;
TAZZA_KNOWN_CLASSES(TAZZA_DECLARE)
#undef TAZZA_DECLARE
}  // namespace known

// offsets::String_value is the field's offset.
namespace offsets {
#define TAZZA_DECLARE(holder, name, ...) extern uint32_t holder##_##name;
TAZZA_KNOWN_FIELDS(TAZZA_DECLARE)
TAZZA_INJECTED_FIELDS(TAZZA_DECLARE)
#undef TAZZA_DECLARE
}  // namespace offsets

// The steps by which bootstrapClasses fills these tables.
void loadKnownClasses(Thread& thread);
// Places the fields that the VM adds to a boot class, and returns the offsets of the references.
std::vector<uint32_t> injectFields(const Class* klass, FieldPacker& packer);
void findKnownFields();

}  // namespace tazza
