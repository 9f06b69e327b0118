// The VM's side of java.lang.invoke.MemberName: a symbolic reference that Java writes and the VM
// resolves, to be the operand of linkToStatic, linkToSpecial, linkToVirtual or linkToInterface.
//
// Resolving stores the member's address in the injected field `vmTarget`, which survives Java's
// cloning of these objects. It is the resolved method, not a selected one and not a table index, so
// Java may change the reference kind without telling the VM, as it does for `findSpecial`. The
// field `method`, where HotSpot keeps its own record, stays null; Java never reads it.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/known.h"
#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// The Method or Field of a resolved MemberName; null for one that is not.
template <typename Member>
Member* targetOf(Object* memberName) {
  return fromLowAddress<Member>(memberName->field<uint32_t>(offsets::MemberName_vmTarget));
}

// Makes it stand for `method`. Its name and type are filled in when Java asks for them.
void initializeMemberName(Object* memberName, Method* method);

// MethodHandleNatives.resolve. A null `caller` skips the access checks. If `speculative`, a failure
// gives null and no exception.
Object* resolveMemberName(Thread& thread, Handle<Object> memberName, Class* caller,
                          int32_t lookupModes, bool speculative);
// MethodHandleNatives.init, from a Method, a Constructor or a Field.
void initializeFromReflected(Thread& thread, Object* memberName, Object* reflected);
// MethodHandleNatives.expand: fills in a missing name and type.
void expandMemberName(Thread& thread, Handle<Object> memberName);
// MethodHandleNatives.getMemberVMInfo, which only the library's assertions call.
Array* describeTarget(Thread& thread, Handle<Object> memberName);

}  // namespace tazza::reflect
