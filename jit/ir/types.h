// What the compiler knows about references.
//
// A declared type counts only if it names a class that is already loaded. A declared interface says
// nothing, since the verifier lets any object pass for one (JVMS 4.10.1.2).
#pragma once

#include <optional>
#include <string_view>

#include "jit/ir/node.h"

namespace tazza::jit {

// Looks up the declared type of a load or a call when it is first asked for.
Type typeOf(Node* node);

// The same as typeOf(node).nonNull, but with no lookup.
bool isNonNull(Node* node);

// The trustworthy class of a field descriptor in `user`'s code, or null.
Class* declaredClass(const Class* user, std::string_view descriptor);

// Both hold.
Type narrowed(Type known, Type proved);
// One of the two holds.
Type widened(Type first, Type second);

// What is true of the left operand where the condition holds, if anything is.
std::optional<Type> provedType(const Condition& condition);

// Whether an object of the type, if there is one, is an instance of `klass`.
std::optional<bool> isInstance(Type type, const Class* klass);

}  // namespace tazza::jit
