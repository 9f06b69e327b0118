// The one resolver: symbolic references to classes, fields and methods (JVMS 5.4.3), with their
// access checks. Both tiers, JNI, reflection and method handles come here. Nothing here initialises
// a class. A null result means that an exception is pending.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// Entries of `from`'s constant pool. An outcome is remembered, failures included.
[[nodiscard]] Class* resolveClass(Thread& thread, Class* from, uint16_t index);
[[nodiscard]] Field* resolveField(Thread& thread, Class* from, uint16_t index);
// A Methodref or an InterfaceMethodref. For invokeBasic and linkTo* the result is that of
// `linkerMethod`; for any other signature-polymorphic method it is the declared native one.
[[nodiscard]] Method* resolveMethod(Thread& thread, Class* from, uint16_t index);
// A String, MethodType, MethodHandle or Dynamic entry (a primitive is boxed), or a Class's mirror.
[[nodiscard]] Root* resolveConstant(Thread& thread, Class* from, uint16_t index);

// The Class entry if it is resolved, else null with no exception. For the compiler.
Class* resolvedClassOrNull(const Class* from, uint16_t index);

// By name, starting at `owner`. Access is checked unless `from` is null.
[[nodiscard]] Field* resolveField(Thread& thread, Class* from, Class* owner, const Symbol* name,
                                  const Symbol* descriptor);
// Follows JVMS 5.4.3.4 if `owner` is an interface, else 5.4.3.3.
[[nodiscard]] Method* resolveMethod(Thread& thread, Class* from, Class* owner, const Symbol* name,
                                    const Symbol* descriptor);

// JVMS 2.9.3.
bool isSignaturePolymorphic(const Method* method);
// Which linker a signature-polymorphic method of this name is, or Intrinsic::None.
Intrinsic linkerNamed(std::string_view name);
// The hidden method of MethodHandle that is invokeBasic or a linkTo* at one descriptor, erased to
// basic types. It is not native and has no bytecode; `intrinsic` says which it is.
Method* linkerMethod(Intrinsic intrinsic, std::string_view descriptor);

// JVMS 5.4.4. A host that fails its checks leaves the class its own host. This throws only when the
// VM runs out of stack or heap.
Class* nestHostOf(Thread& thread, Class* klass);

}  // namespace tazza
