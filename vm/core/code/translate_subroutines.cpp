// The jsr and ret of class files before version 51. Each chain of active subroutines has a copy of
// the code to itself, in which a ret is a plain jump.

#include <algorithm>

#include "vm/core/code/operand_origins.h"
#include "vm/core/code/translator.h"

namespace tazza {

using classfile::Bytecode;

void Translator::enterSubroutine(uint32_t entry) {
  // Subroutines cannot recurse. One that seems active was left by a jump or an exception.
  uint32_t caller = copy_;
  for (uint32_t outer = copy_; outer != 0; outer = subroutines_[outer].caller) {
    caller = subroutines_[outer].entry == entry ? subroutines_[outer].caller : caller;
  }
  const uint32_t returnBci = bci_ + classfile::instructionLength(bytes_, static_cast<int>(bci_));
  auto found = std::find_if(subroutines_.begin(), subroutines_.end(), [&](const Subroutine& each) {
    return each.caller == caller && each.returnBci == returnBci;
  });
  if (found == subroutines_.end()) {
    found = subroutines_.insert(found, {caller, entry, returnBci});
  }
  out_.pushConstant(Kind::Void, static_cast<int32_t>(entry));
  emitJump({Opcode::Goto}, {static_cast<uint32_t>(found - subroutines_.begin()), entry});
}

// A ret may return from several subroutines at once.
void Translator::leaveSubroutine(int local) {
  uint32_t left = copy_;
  while (left != 0 && subroutines_[left].entry != returnAddresses_[local]) {
    left = subroutines_[left].caller;
  }
  // It was entered within another that had been left by a jump, and has since been entered again.
  if (left == 0) {
    lostSubroutine_ = true;
    out_.emit({Opcode::ReturnVoid});
    return;
  }
  emitJump({Opcode::Goto}, {subroutines_[left].caller, subroutines_[left].returnBci});
}

// What follows a subroutine that an exception or a jump has left belongs to its caller. Otherwise
// each `finally` in a row would multiply the copies of all the code after it.
uint32_t Translator::copyAt(Label label, const std::vector<Emitter::Entry>& stack) {
  const auto isAddress = [](const Emitter::Entry& entry) { return entry.kind == Kind::Void; };
  uint32_t copy = label.copy;
  const auto leadsBack = [&](const ReturnAddresses::value_type& stored) {
    return stored.second == subroutines_[copy].entry && reachesRet(label.bci, stored.first);
  };
  while (copy != 0 && std::ranges::none_of(stack, isAddress) &&
         std::ranges::none_of(returnAddresses_, leadsBack)) {
    copy = subroutines_[copy].caller;
  }
  return copy;
}

// Whether some path from `start` comes to a ret of the local, before a store into it.
bool Translator::reachesRet(uint32_t start, int local) {
  const auto [answer, isNew] = reachesRet_.try_emplace({start, local}, false);
  if (!isNew) {
    return answer->second;
  }
  std::vector<bool> seen(bytes_.size());
  for (std::vector<int> pending{static_cast<int>(start)}; !pending.empty();) {
    const int bci = pending.back();
    pending.pop_back();
    if (bci >= std::ssize(bytes_) || seen[bci]) {
      continue;
    }
    seen[bci] = true;
    const DecodedBytecode instruction(bytes_, bci);
    if (instruction.opcode == Bytecode::ret && instruction.local == local) {
      return answer->second = true;
    }
    // A handler's range starts and ends at marks.
    for (int index = 0;
         (marks_[bci] != 0 || std::cmp_equal(bci, start)) && index < attribute_.handlerCount;
         ++index) {
      if (const auto handler = attribute_.handler(index);
          handler.start <= bci && bci < handler.end) {
        pending.push_back(handler.handler);
      }
    }
    if (instruction.opcode == Bytecode::jsr || instruction.opcode == Bytecode::jsr_w) {
      pending.push_back(bci + classfile::instructionLength(bytes_, bci));
    }
    if (instruction.opcode != Bytecode::astore || instruction.local != local) {
      std::ranges::copy(successorsOf(bytes_, bci), std::back_inserter(pending));
    }
  }
  return false;
}

}  // namespace tazza
