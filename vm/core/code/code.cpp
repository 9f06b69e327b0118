#include "vm/core/code/code.h"

#include <algorithm>

namespace tazza {

SwitchTable::Case& SwitchTable::select(int32_t key) const {
  const auto keyed = cases.first(cases.size() - 1);
  if (dense) {
    const uint32_t index = static_cast<uint32_t>(key) - static_cast<uint32_t>(cases[0].key);
    return cases[std::min<size_t>(index, keyed.size())];
  }
  const auto found = std::partition_point(keyed.begin(), keyed.end(),
                                          [key](const Case& each) { return each.key < key; });
  return found != keyed.end() && found->key == key ? *found : cases.back();
}

CallShape shapeOf(const Code& code, const Instruction& call) {
  const Opcode opcode = call.current();
  if (opcode == Opcode::CallLinker) {
    const auto* linker = call.linked<Method>();
    return {&linker->signature(), !linker->is(kStatic)};
  }
  const Class* holder = code.method->holder;
  const bool isStatic = opcode == Opcode::LinkStatic || opcode == Opcode::CallStatic ||
                        opcode == Opcode::CallStaticEarly || opcode == Opcode::LinkDynamic ||
                        opcode == Opcode::CallDynamic;
  return {&holder->symbolAt(holder->pool.descriptorIndex(call.c))->signature(), !isStatic};
}

}  // namespace tazza
