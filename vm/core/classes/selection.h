// Which method a call reaches (JVMS 5.4.6), through vtables and itables.
//
// Only the methods of classes have vtable slots. A call whose resolved method belongs to an
// interface goes through the itable, whichever instruction makes it.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// What invokevirtual or invokeinterface of `resolved` runs on an instance of `receiver`; null if
// that would throw. Any thread may ask, running or safe. It fills the itable.
Method* selectMethodOrNull(Class* receiver, Method* resolved);

// The same, but it throws the AbstractMethodError, IncompatibleClassChangeError or
// IllegalAccessError. It reaches a safepoint only to throw.
[[nodiscard]] Method* selectMethod(Thread& thread, Class* receiver, Method* resolved);

// What invokespecial in `from` runs, given the class that the instruction names (JVMS 6.5).
[[nodiscard]] Method* selectSpecial(Thread& thread, Class* from, Class* named, Method* resolved);

// The IncompatibleClassChangeError of invokeinterface on a receiver that lacks the interface.
void throwNotImplemented(Thread& thread, Class* receiver, Class* interface);

}  // namespace tazza
