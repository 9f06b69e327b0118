#include "jit/x64/stubs.h"

#include "interpreter/interpreter.h"
#include "jit/runtime/deoptimization.h"
#include "jit/runtime/entry_points.h"
#include "jit/x64/assembler.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/fatal.h"

namespace tazza::jit {
namespace {

// In the order of SlowPath.
constexpr RuntimeFunction kSlowFunctions[] = {
    runtime::poll,         runtime::checkStack,   runtime::newInstance,
    runtime::newArray,     runtime::monitorEnter, runtime::monitorExit,
    runtime::selectOrNull, runtime::isSubtype,    runtime::recompile};

// Compiled frames keep the stack aligned, so after a call one more word aligns it again.
constexpr int kSaveAreaSize = (kRegisterCount + 1) * sizeof(Value);

class StubGenerator : public Assembler {
 public:
  using Assembler::Assembler;

  void run() {
    require(here() == kInterpreterEntry, "the stubs come first in the code cache");
    callOut([this] {
      mov(rsi, r10);
      lea(rdx, ptr[argument(0)]);
      mov(rax, reinterpret_cast<uintptr_t>(&interpreter::invoke));
    });
    stubs.callRuntime = here();
    callOut([this] {
      lea(rsi, ptr[argument(0)]);
      mov(rax, r10);
    });
    nop(kLazyDeoptimizationEntry - here());
    deoptimizers();
    enter();
    slowPaths();
    isSubtype();
  }

 private:
  void publishFrame() { mov(qword[inThread(offsetof(Thread, compiledExit))], rsp); }

  // Turns a Java call into one of the C++ function that `prepare` puts in rax.
  template <typename Prepare>
  void callOut(Prepare prepare) {
    for (size_t index = 0; index < kArgumentRegisters.size(); ++index) {
      mov(qword[argument(index)], Xbyak::Reg64(kArgumentRegisters[index]));
    }
    publishFrame();
    prepare();
    mov(rdi, r15);
    push(rax);
    call(rax);
    pop(rcx);
    flagException();
    ret();
    alignTo(16);
  }

  Xbyak::Address saved(int number) const {
    return qword[rsp + (kSaveAreaSize + savedWordOf(number) * sizeof(Value))];
  }

  void saveRegisters() {
    publishFrame();
    sub(rsp, kSaveAreaSize);
    for (const Register number : kAllocatedRegisters) {
      mov(saved(number), Xbyak::Reg64(number));
    }
    for (int index = 0; index < kAllocatedXmmCount; ++index) {
      movq(saved(kXmm0 + index), Xbyak::Xmm(index));
    }
  }

  void restoreRegisters() {
    for (const Register number : kAllocatedRegisters) {
      mov(Xbyak::Reg64(number), saved(number));
    }
    for (int index = 0; index < kAllocatedXmmCount; ++index) {
      movq(Xbyak::Xmm(index), saved(kXmm0 + index));
    }
    add(rsp, kSaveAreaSize);
  }

  // A frame that is returned to with its address swapped looks, once that is pushed again, like one
  // whose guard has failed. The call's result is in rax.
  void deoptimizers() {
    push(dword, kLazyDeoptimizationEntry);
    stubs.deoptimize = here();
    saveRegisters();
    mov(rdi, r15);
    mov(rsi, rax);
    mov(rax, reinterpret_cast<uintptr_t>(&deoptimize));
    call(rax);
    mov(rsp, rdx);
    flagException();
    ret();
    alignTo(16);
  }

  void enter() {
    stubs.enter = reinterpret_cast<decltype(stubs.enter)>(here());
    const std::array preserved{rbx, rbp, r12, r13, r14, r15, rax};  // The last only for alignment.
    for (const Xbyak::Reg64& each : preserved) {
      push(each);
    }
    mov(r15, rdi);
    mov(r10, rsi);
    mov(rax, rdx);
    for (size_t index = 0; index < kArgumentRegisters.size(); ++index) {
      mov(Xbyak::Reg64(kArgumentRegisters[index]), qword[rcx + index * sizeof(Value)]);
    }
    call(rax);
    mov(qword[inThread(offsetof(Thread, compiledExit))], 0);
    pop(rcx);
    for (auto each = preserved.rbegin() + 1; each != preserved.rend(); ++each) {
      pop(*each);
    }
    ret();
    alignTo(16);
  }

  void slowPaths() {
    Target common;
    bind(common);
    saveRegisters();
    mov(rdi, r15);
    lea(rsi, ptr[argument(0)]);
    call(rax);
    restoreRegisters();
    flagException();
    ret();
    for (size_t index = 0; index < stubs.slowPaths.size(); ++index) {
      stubs.slowPaths[index] = here();
      mov(qword[argument(0)], rcx);
      mov(qword[argument(1)], rax);
      mov(rax, reinterpret_cast<uintptr_t>(kSlowFunctions[index]));
      jump(common);
    }
  }

  // The display has been tried. That leaves the SupertypeSet, or for arrays the runtime.
  void isSubtype() {
    Target done;
    Target probe;
    Target probed;
    Target array;
    stubs.isSubtype = here();
    cmp(eax, ecx);
    jumpIf(Flag::Equal, done);
    cmp(byte[rcx + offsetof(Class, layout)], static_cast<int>(Layout::PrimitiveArray));
    jumpIf(Flag::AboveOrEqual, array);
    push(rdx);
    mov(rax, qword[rax + offsetof(Class, supertypes)]);
    imul(edx, ecx, static_cast<int>(kHashMultiplier));
    shr(edx, kHashShift);
    and_(edx, dword[rax + offsetof(SupertypeSet, mask)]);
    bind(probe);
    inc(edx);
    cmp(dword[rax + rdx * 4], ecx);
    jumpIf(Flag::Equal, probed);
    cmp(dword[rax + rdx * 4], 0);
    jumpIf(Flag::NotEqual, probe);
    test(ecx, ecx);
    bind(probed);
    pop(rdx);
    bind(done);
    ret();

    bind(array);
    push(rax);
    callAt(stubs.slowPath(SlowPath::IsSubtype));
    pop(rcx);
    cmp(eax, 1);
    ret();
  }
};

}  // namespace

void generateStubs() {
  StubGenerator generator(freeCodeSpace());
  generator.run();
  claimCodeSpace(generator.getSize());
}

}  // namespace tazza::jit
