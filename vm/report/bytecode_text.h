// Bytecode for people to read, with the constant pool's entries spelt out in place.
#pragma once

#include <string>

#include "vm/core/classes/method.h"

namespace tazza::report {

// A constant as source code would show it, or a member as "p.A::m".
std::string constantText(const classfile::ConstantPool& pool, uint16_t index);

// "invokevirtual p.A::m", "ifeq 12". An instruction starts at `bci`.
std::string instructionText(const Method& method, int bci);

}  // namespace tazza::report
