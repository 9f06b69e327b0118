// Which registers matter before each instruction. The collector, OSR and deoptimisation share it.
//
// Every instruction says what kinds it reads, so one backward analysis also gives the reference
// maps: a register holds a reference if it is next read as one. That needs no help from the
// verifier, which never sees boot classes.
#pragma once

#include <bit>

#include "vm/core/code/code.h"

namespace tazza {

// A set of registers, in place.
class RegisterSet {
 public:
  explicit RegisterSet(std::span<const uint32_t> words) : words_(words) {}

  bool contains(uint32_t number) const { return (words_[number / 32] >> number % 32 & 1) != 0; }

  // In rising order.
  template <typename Visit>
  void forEachBelow(uint32_t limit, Visit visit) const {
    for (uint32_t word = 0; word < words_.size(); ++word) {
      for (uint32_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        const uint32_t number = word * 32 + std::countr_zero(bits);
        if (number >= limit) {
          return;
        }
        visit(number);
      }
    }
  }

 private:
  std::span<const uint32_t> words_;
};

struct Liveness {
  size_t setWords;
  const uint32_t* rows;  // For each instruction, the live set and then the references among it.

  RegisterSet liveAt(uint32_t index) const {
    return RegisterSet({rows + 2 * setWords * index, setWords});
  }
  RegisterSet referencesAt(uint32_t index) const {
    return RegisterSet({rows + 2 * setWords * index + setWords, setWords});
  }
};

// Computed on first use, by any thread.
const Liveness& livenessOf(Code& code);

// What a register that is live before an instruction holds.
Kind kindOfLiveRegister(Code& code, uint32_t index, uint32_t number);

// Calls `visit(register)` for each register that a frame stopped at an instruction needs. Once a
// call is under way, its arguments belong to the callee.
template <typename Visit>
void forEachFrameRegister(Code& code, uint32_t index, bool underWay, Visit visit) {
  const Instruction& instruction = code.at(index);
  const uint32_t limit = underWay && instruction.isCall() ? instruction.b : code.registerCount;
  livenessOf(code).liveAt(index).forEachBelow(limit, visit);
}

}  // namespace tazza
