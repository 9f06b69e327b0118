#include "vm/report/machine_code.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "vm/core/classes/class.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

decltype(&ZydisDisassembleIntel) disassembleOne = nullptr;

std::string callRemark(const InlineDecision& call) {
  const std::string callee = nameOf(*call.callee);
  switch (call.binding) {
    case Binding::Vtable:
    case Binding::Itable: return bindingOf(call) + " call of " + callee;
    case Binding::Handle: return "call through a method handle that is not a constant";
    default:
      return fmt::format("direct call of {}, not inlined: {}", callee, factsOf(call.reason).words);
  }
}

std::string remarkOn(const CodeNote& note, std::span<const InlineDecision> decisions) {
  const std::string subject = note.klass != nullptr   ? " " + nameOf(note.klass)
                              : note.field != nullptr ? " " + nameOf(note.field->holder) + "." +
                                                            printable(note.field->name->text())
                                                      : "";
  const DeoptReasonFacts& reason = factsOf(note.reason);
  switch (note.purpose) {
    case CodeNote::Plain: return {};
    case CodeNote::Guard:
      return subject.empty() ? "guard that " + std::string(reason.assumption)
                             : "guard for" + subject;
    case CodeNote::ClassTest: return "test for" + subject;
    case CodeNote::Exit: return "deoptimise: " + std::string(reason.words);
    case CodeNote::Call: return note.call >= 0 ? callRemark(decisions[note.call]) : "call";
    case CodeNote::RuntimeCall: return "call into the VM";
    case CodeNote::ItableLookup: return "search the itable";
    case CodeNote::FieldRead: return subject.empty() ? "" : "read" + subject;
    case CodeNote::FieldWrite: return subject.empty() ? "" : "write" + subject;
    case CodeNote::Allocation: return "allocate" + subject;
    case CodeNote::Lock: return "lock";
    case CodeNote::Unlock: return "unlock";
    case CodeNote::Poll: return "safepoint poll";
    case CodeNote::StackCheck: return "stack check and safepoint poll";
    case CodeNote::SlowPath: return "slow path";
    case CodeNote::Unwind: return "return with an exception";
    case CodeNote::JumpTable: return "jump table";
  }
  return {};
}

std::string originOf(const events::Compiled& compiled, const MachineCode::Stretch& stretch) {
  if (stretch.within < 0) {
    return nameOf(BytecodePlace{compiled.compile.method, stretch.bci});
  }
  return nameOf(BytecodePlace{compiled.decisions[stretch.within].callee, stretch.bci}) +
         ", inlined";
}

}  // namespace

// The layout of its structures changes between versions, so only that of the headers will do.
std::string openDisassembler() {
  static const auto* const failure = new std::string([]() -> std::string {
    const std::string name = fmt::format("libZydis.so.{}.{}", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION),
                                         ZYDIS_VERSION_MINOR(ZYDIS_VERSION));
    if (void* library = dlopen(name.c_str(), RTLD_NOW)) {
      disassembleOne =
          reinterpret_cast<decltype(disassembleOne)>(dlsym(library, "ZydisDisassembleIntel"));
    }
    return disassembleOne != nullptr ? "" : dlerror();
  }());
  return *failure;
}

MachineCode::MachineCode(const events::Compiled& compiled)
    : start(compiled.codeStart),
      bytes(reinterpret_cast<const uint8_t*>(start),
            reinterpret_cast<const uint8_t*>(start) + compiled.codeSize) {
  stretches.reserve(compiled.notes.size() + 1);
  if (compiled.notes.empty() || compiled.notes.front().offset > 0) {
    stretches.push_back(
        {0, -1, std::max(compiled.compile.osrBci, 0), CodeNote::Plain, "make the frame"});
  }
  for (const CodeNote& note : compiled.notes) {
    stretches.push_back(
        {note.offset, note.within, note.bci, note.purpose, remarkOn(note, compiled.decisions)});
  }
}

std::vector<MachineCode::Line> MachineCode::disassemble(size_t index) const {
  const Stretch& stretch = stretches[index];
  const size_t end = index + 1 < stretches.size() ? stretches[index + 1].offset : bytes.size();
  const bool isData = stretch.purpose == CodeNote::JumpTable;
  std::vector<Line> lines;
  uint32_t entry = 0;
  for (size_t offset = isData ? alignUp(stretch.offset, sizeof entry) : stretch.offset;
       offset < end;) {
    const uintptr_t address = start + offset;
    ZydisDisassembledInstruction instruction;
    if (isData) {
      std::memcpy(&entry, &bytes[offset], sizeof entry);
      lines.push_back({address, fmt::format("dd {:#010x}", entry)});
      offset += sizeof entry;
    } else if (ZYAN_SUCCESS(disassembleOne(ZYDIS_MACHINE_MODE_LONG_64, address, &bytes[offset],
                                           end - offset, &instruction))) {
      std::string text = instruction.text;
      // Code lies below 4 GiB, and Zydis pads addresses to 64 bits.
      if (const size_t padded = text.find("0x00000000");
          padded != std::string::npos && text.size() >= padded + 18) {
        text.erase(padded + 2, 8);
      }
      lines.push_back({address, std::move(text)});
      offset += instruction.info.length;
    } else {
      lines.push_back({address, fmt::format("db {:#04x}", bytes[offset++])});
    }
  }
  // A call's stretch begins with the moves of its arguments.
  const auto subject = std::find_if(lines.begin(), lines.end(), [&](const Line& line) {
    return stretch.purpose != CodeNote::Call || line.text.starts_with("call");
  });
  if (subject != lines.end()) {
    subject->remark = stretch.remark;
    if (subject != lines.begin() && subject[-1].text.starts_with("inc [")) {
      subject[-1].remark = "count the call, for the report";
    }
  }
  return lines;
}

std::string assemblyLines(const events::Compiled& compiled) {
  const MachineCode code(compiled);
  std::string text =
      fmt::format("Machine code of {}, compile {}, {}\n", nameOf(*compiled.compile.method),
                  compiled.compile.id, counted(std::ssize(code.bytes), "byte"));
  std::string lastOrigin;
  for (size_t index = 0; index < code.stretches.size(); ++index) {
    if (std::string origin = originOf(compiled, code.stretches[index]); origin != lastOrigin) {
      text += "  ;; " + origin + '\n';
      lastOrigin = std::move(origin);
    }
    for (const auto& [address, instruction, remark] : code.disassemble(index)) {
      text += remark.empty() ? fmt::format("  0x{:08X}  {}\n", address, instruction)
                             : fmt::format("  0x{:08X}  {:40}; {}\n", address, instruction, remark);
    }
  }
  return text;
}

}  // namespace tazza::report
