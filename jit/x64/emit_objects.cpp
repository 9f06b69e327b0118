// The fast paths of allocation (heap.h), locking (monitor.h) and interface calls (class.h).

#include "jit/x64/code_generator.h"
#include "vm/core/heap/object_shape.h"
#include "vm/core/threads/monitor.h"

namespace tazza::jit {

// Takes the bytes from rax to rcx, unless the buffer ends first. Leaves the object in rax.
void CodeGenerator::allocateInto(const Class* klass, OutOfLine& slow) {
  cmp(rcx, qword[inThread(offsetof(Thread, allocationEnd))]);
  jumpIf(Flag::Above, slow.entry);
  mov(qword[inThread(offsetof(Thread, allocationTop))], rcx);
  mov(dword[rax], lowAddress(klass));
}

void CodeGenerator::emitNew(const Node* node) {
  const Class* klass = node->type.klass;
  const bool isArray = node->op == Op::NewArray;
  OutOfLine& slow = outOfLine([this, klass](OutOfLine& code) {
    if (klass->isArray()) {
      emitMove(inputAt(0), {Location::InRegister, kRax});
    }
    mov(ecx, lowAddress(klass));
    callSlowPath(klass->isArray() ? SlowPath::NewArray : SlowPath::New);
    jump(code.back);
  });
  mov(rax, qword[inThread(offsetof(Thread, allocationTop))]);
  if (!isArray || isImmediate(0)) {
    lea(rcx, ptr[rax + (isArray ? arraySize(klass, immediate(0)) : klass->instanceSize)]);
  } else {
    // A negative length counts as over two billion here, and so fits in no buffer.
    lea(rcx, ptr[rax + wideInput(0) * (1 << klass->elementShift) +
                 (kArrayDataOffset + kObjectAlignment - 1)]);
    and_(rcx, -static_cast<int>(kObjectAlignment));
  }
  allocateInto(klass, slow);
  if (isArray) {
    isImmediate(0) ? mov(dword[rax + kArrayLengthOffset], immediate(0))
                   : mov(dword[rax + kArrayLengthOffset], input(0));
  }
  bind(slow.back);
  mov(result(), rax);
  fresh_.push_back(node);
}

void CodeGenerator::emitBox(const Node* node) {
  const Class* klass = node->type.klass;
  const Field* field = node->field;
  Target made;
  Target done;
  OutOfLine& slow = outOfLine([this, klass](OutOfLine& code) {
    mov(ecx, lowAddress(klass));
    callSlowPath(SlowPath::New);
    jump(code.back);
  });
  const Reg index = sized(kRcx, node->input(0)->kind);
  lea(index, ptr[wideInput(0) - node->immediate]);
  cmp(index, compilation_.broker.arrayLength(node->input(1)));
  jumpIf(Flag::AboveOrEqual, made);
  emitMove(inputAt(1), {Location::InRegister, kRax});
  mov(eax, dword[rax + rcx * sizeof(Ref) + kArrayDataOffset]);
  shl(rax, kRefShift);
  jump(done);

  bind(made);
  mov(rax, qword[inThread(offsetof(Thread, allocationTop))]);
  lea(rcx, ptr[rax + klass->instanceSize]);
  allocateInto(klass, slow);
  bind(slow.back);
  mov(ptr[rax + field->offset], wideInput(0).changeBit(8 << sizeShift(field->type)));
  bind(done);
  mov(result(), rax);
}

void CodeGenerator::emitMonitor(const Node* node) {
  const bool enters = node->op == Op::MonitorEnter;
  const auto ownWord = dword[inThread(offsetof(Thread, thinLockWord))];
  // The failed exchange has left the lock word in eax. It may be this thread's, entered again.
  OutOfLine& slow = outOfLine([this, enters, ownWord](OutOfLine& code) {
    Target runtime;
    mov(ecx, eax);
    sub(ecx, ownWord);
    test(ecx, ~kReentryMask);
    jumpIf(Flag::NotEqual, runtime);
    cmp(ecx, kReentryMask);
    jumpIf(Flag::Equal, runtime);
    lea(ecx, ptr[enters ? rax + kReentryUnit : rax - kReentryUnit]);
    lock();
    cmpxchg(dword[wideInput(0) + offsetof(Object, lockWord)], ecx);
    jumpIf(Flag::Equal, code.back);
    bind(runtime);
    mov(rcx, wideInput(0));
    callSlowPath(enters ? SlowPath::MonitorEnter : SlowPath::MonitorExit);
    jump(code.back);
  });
  xor_(enters ? eax : ecx, enters ? eax : ecx);
  mov(enters ? ecx : eax, ownWord);
  lock();
  cmpxchg(dword[wideInput(0) + offsetof(Object, lockWord)], ecx);
  jumpIf(Flag::NotEqual, slow.entry);
  bind(slow.back);
}

void CodeGenerator::emitItableLookup(const Node* node) {
  const uint32_t method = lowAddress(node->method);
  const Xbyak::RegExp entry = rax + rcx * sizeof(uint64_t) + sizeof(Itable);
  Target probe;
  mov(rax, qword[wideInput(0) + offsetof(Class, itable)]);
  mov(ecx, hashSlot(method));
  and_(ecx, dword[rax + offsetof(Itable, mask)]);
  bind(probe);
  OutOfLine& missed = outOfLine([this, entry, method, probe](OutOfLine& code) mutable {
    cmp(dword[entry], 0);
    lea(ecx, ptr[rcx + 1]);
    jumpIf(Flag::NotEqual, probe);
    mov(ecx, input(0));
    mov(eax, method);
    callAt(stubs.slowPath(SlowPath::Select));
    mov(result(), eax);
    jump(code.back);
  });
  cmp(dword[entry], method);
  jumpIf(Flag::NotEqual, missed.entry);
  mov(result(), dword[entry + sizeof(uint32_t)]);
  bind(missed.back);
}

}  // namespace tazza::jit
