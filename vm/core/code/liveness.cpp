#include "vm/core/code/liveness.h"

#include <algorithm>
#include <vector>

#include "vm/core/classes/loader.h"
#include "vm/core/fatal.h"

namespace tazza {
namespace {

class Analysis {
 public:
  explicit Analysis(Code& code)
      : code_(code),
        setWords_((code.registerCount + 31) / 32),
        rows_(code.method->holder->loader->arena.array<uint32_t>(2 * setWords_ * code.length)),
        row_(2 * setWords_) {}

  // Sets only grow, and a pass from the end settles all but what loops carry round.
  Liveness run() {
    for (bool changed = true; changed;) {
      changed = false;
      for (uint32_t index = code_.length; index-- > 0;) {
        changed |= update(index);
      }
      changed &= flowsBackwards_;
    }
    return {setWords_, rows_.data()};
  }

 private:
  bool update(uint32_t index) {
    const Instruction& instruction = code_.at(index);
    std::fill(row_.begin(), row_.end(), 0);
    forEachSuccessor(code_, index, [&](uint32_t next) { include(index, next); });
    forEachOutput(instruction, [&](uint32_t number) { remove(number); });
    // An instruction that throws writes nothing, and a handler's operand stack starts afresh.
    forEachHandler(code_, index, [&](const Handler& handler) {
      const bool wasLive = has(0, code_.stackBase);
      const bool wasReference = has(setWords_, code_.stackBase);
      include(index, handler.target);
      remove(code_.stackBase);
      if (wasLive) {
        add(code_.stackBase, wasReference);
      }
    });
    forEachInput(code_, instruction,
                 [&](uint32_t number, Kind kind) { add(number, kind == Kind::Reference); });

    uint32_t* stored = rowAt(index);
    const bool changed = !std::equal(row_.begin(), row_.end(), stored);
    std::copy(row_.begin(), row_.end(), stored);
    return changed;
  }

  uint32_t* rowAt(uint32_t index) { return rows_.data() + 2 * setWords_ * index; }

  void include(uint32_t index, uint32_t next) {
    flowsBackwards_ |= next <= index;
    const uint32_t* other = rowAt(next);
    for (size_t word = 0; word < row_.size(); ++word) {
      row_[word] |= other[word];
    }
  }
  bool has(size_t set, uint32_t number) const {
    return (row_[set + number / 32] >> number % 32 & 1) != 0;
  }
  void add(uint32_t number, bool isReference) {
    row_[number / 32] |= 1U << number % 32;
    row_[setWords_ + number / 32] |= (isReference ? 1U : 0U) << number % 32;
  }
  void remove(uint32_t number) {
    row_[number / 32] &= ~(1U << number % 32);
    row_[setWords_ + number / 32] &= ~(1U << number % 32);
  }

  Code& code_;
  size_t setWords_;
  std::span<uint32_t> rows_;
  std::vector<uint32_t> row_;
  bool flowsBackwards_ = false;
};

}  // namespace

const Liveness& livenessOf(Code& code) {
  const Liveness* liveness = code.liveness.load(std::memory_order_acquire);
  if (liveness == nullptr) {
    // Racing threads compute the same answer.
    liveness = code.method->holder->loader->arena.make<Liveness>(Analysis(code).run());
    code.liveness.store(liveness, std::memory_order_release);
  }
  return *liveness;
}

// Follows the register forward, for as long as it keeps its value, until something reads it.
Kind kindOfLiveRegister(Code& code, uint32_t index, uint32_t number) {
  const Liveness& liveness = livenessOf(code);
  std::vector<bool> seen(code.length);
  std::vector<uint32_t> pending;
  const auto follow = [&](uint32_t next) {
    if (!seen[next] && liveness.liveAt(next).contains(number)) {
      seen[next] = true;
      pending.push_back(next);
    }
  };
  for (follow(index); !pending.empty();) {
    const uint32_t at = pending.back();
    pending.pop_back();
    Kind found = Kind::Void;
    forEachInput(code, code.at(at),
                 [&](uint32_t input, Kind kind) { found = input == number ? kind : found; });
    if (found != Kind::Void) {
      return found;
    }
    bool overwritten = false;
    forEachOutput(code.at(at), [&](uint32_t output) { overwritten |= output == number; });
    if (!overwritten) {
      forEachSuccessor(code, at, follow);
    }
    if (number != code.stackBase) {
      forEachHandler(code, at, [&](const Handler& handler) { follow(handler.target); });
    }
  }
  fatal("a live register is never read");
}

}  // namespace tazza
