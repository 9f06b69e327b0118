// A compile's machine code with remarks on what each stretch of it does, for -XX:+PrintAssembly
// and the report. Zydis disassembles it. That library is opened only when first needed, since each
// one that is linked in slows every start.
#pragma once

#include <string>
#include <vector>

#include "vm/core/events.h"

namespace tazza::report {

// Empty if there is a disassembler, and otherwise why there is none.
std::string openDisassembler();

// A copy, which outlives the code and its classes.
struct MachineCode {
  // As in CodeNote.
  struct Stretch {
    uint32_t offset;
    int within;
    int bci;
    CodeNote::Purpose purpose;
    std::string remark;
  };
  struct Line {
    uintptr_t address;
    std::string text;
    std::string_view remark = {};
  };

  explicit MachineCode(const events::Compiled& compiled);

  // Of one stretch. There is a disassembler.
  std::vector<Line> disassemble(size_t index) const;

  uintptr_t start;
  std::vector<uint8_t> bytes;
  std::vector<Stretch> stretches;
};

std::string assemblyLines(const events::Compiled& compiled);

}  // namespace tazza::report
