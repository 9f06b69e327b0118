#include "vm/core/classes/final_fields.h"

#include "classfile/bytecodes.h"

namespace tazza {
namespace {

using classfile::Bytecode;

// The instruction may name the field through a subclass, so only name and type are compared.
void markLateWrites(const Method& method, classfile::Bytes code) {
  const Class* holder = method.holder;
  for (int bci = 0; bci < std::ssize(code);
       bci += std::max(classfile::instructionLength(code, bci), 1)) {
    if (Bytecode{code[bci]} != Bytecode::putstatic && Bytecode{code[bci]} != Bytecode::putfield) {
      continue;
    }
    const uint16_t entry = classfile::readU2(&code[bci + 1]);
    Field* field = holder->findField(holder->symbolAt(holder->pool.nameIndex(entry)),
                                     holder->symbolAt(holder->pool.descriptorIndex(entry)));
    if (field != nullptr && method.name->text() != initializerNameOf(*field)) {
      field->annotations |= kWrittenLate;
    }
  }
}

}  // namespace

bool isWrittenLate(const Field* field) {
  Class* holder = field->holder;
  if (holder->majorVersion < kStrictFinalFieldsVersion &&
      !std::exchange(holder->lateWritesAreMarked, true)) {
    for (const Method& method : holder->methods) {
      if (const auto attribute = method.codeAttribute()) {
        markLateWrites(method, attribute->bytecode);
      }
    }
  }
  return field->has(kWrittenLate);
}

}  // namespace tazza
