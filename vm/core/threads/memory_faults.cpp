// Compiled code has no frame state at a raw access, so it cannot throw there. As on HotSpot, the
// instruction is passed over and the error comes at the thread's next poll.
#include "vm/core/threads/memory_faults.h"

#include <algorithm>
#include <utility>

#include "vm/core/code/compiled_code.h"
#include "vm/core/exceptions.h"

namespace tazza {
namespace {

// In the order of their numbers in an instruction.
constexpr int kRegisterSlots[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                  REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                  REG_R12, REG_R13, REG_R14, REG_R15};

struct AccessForm {
  uint16_t opcode;
  bool loadsInteger = false;
  uint8_t immediateSize = 0;  // At most: the operand-size prefix makes it 2.
};

// All that the compiler emits for a raw access.
constexpr AccessForm kAccessForms[] = {
    {0x8b, true},   {0x0fb6, true}, {0x0fb7, true},   {0x0fbe, true},
    {0x0fbf, true},                                                      // mov, movzx, movsx
    {0x88},         {0x89},         {0xc6, false, 1}, {0xc7, false, 4},  // mov to memory
    {0x0f10},       {0x0f11},                                            // movss, movsd
    {0x87},         {0x0fb1},       {0x0fc1}};                           // xchg, cmpxchg, xadd

// The bytes of ModRM, SIB and displacement.
int addressLength(const uint8_t* modRm) {
  const int mode = modRm[0] >> 6;
  const bool hasSib = (modRm[0] & 7) == 4;
  const bool lacksBase = mode == 0 && (modRm[hasSib ? 1 : 0] & 7) == 5;
  return (hasSib ? 2 : 1) + (mode == 2 || lacksBase ? 4 : mode);
}

// A load gives zero, since later code relies on the range of its type.
bool passOverAccess(greg_t* registers) {
  const auto* next = reinterpret_cast<const uint8_t*>(registers[REG_RIP]);
  const bool isShort = *next == 0x66;
  next += isShort || *next == 0xf0 || *next == 0xf2 || *next == 0xf3 ? 1 : 0;
  const int rex = (*next & 0xf0) == 0x40 ? *next++ : 0;
  const int escape = *next == 0x0f ? *next++ : 0;
  const int opcode = escape << 8 | *next++;
  const AccessForm* form =
      std::find_if(std::begin(kAccessForms), std::end(kAccessForms),
                   [opcode](const AccessForm& each) { return each.opcode == opcode; });
  if (form == std::end(kAccessForms)) {
    return false;
  }
  if (form->loadsInteger) {
    registers[kRegisterSlots[(rex & 4) << 1 | (*next >> 3 & 7)]] = 0;
  }
  next += addressLength(next) + std::min<int>(form->immediateSize, isShort ? 2 : 4);
  registers[REG_RIP] = reinterpret_cast<greg_t>(next);
  return true;
}

}  // namespace

bool recoverFromMemoryFault(ucontext_t& context) {
  Thread* thread = Thread::current();
  if (thread == nullptr) {
    return false;
  }
  if (void* exit = std::exchange(thread->memoryFaultExit, nullptr)) {
    siglongjmp(*static_cast<sigjmp_buf*>(exit), 1);
  }
  greg_t* registers = context.uc_mcontext.gregs;
  if (findCode(static_cast<uintptr_t>(registers[REG_RIP])) == nullptr ||
      !passOverAccess(registers)) {
    return false;
  }
  thread->owesMemoryFault = true;
  thread->pollLimit.store(UINTPTR_MAX);
  return true;
}

void throwMemoryFault(Thread& thread) {
  throwNew(thread, "java/lang/InternalError",
           "a fault occurred in an unsafe memory access operation");
}

}  // namespace tazza
