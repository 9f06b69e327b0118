// The dispatch loop: one label for each opcode of vm/core/code/instruction.h.
//
// Rules for whoever changes it:
// 1. `pc` lives in a machine register. Store it in the frame (CALL_VM does) before anything that
//    can collect, throw or walk the stack.
// 2. Such a call moves objects. Read references from the registers again after it.
// 3. An instruction that throws leaves its result register alone, so a handler sees the old value.
// 4. A call from Java to Java pushes a Frame and stays in the loop.
// 5. Rare work belongs in a function of its own, in another file: this one must stay small enough
//    for the C++ compiler to keep `pc`, `r` and `frame` in registers.

#include <atomic>

#include "interpreter/calls.h"
#include "interpreter/inline_cache.h"
#include "interpreter/interpreter.h"
#include "interpreter/quickening.h"
#include "interpreter/sampling.h"
#include "interpreter/tiering.h"
#include "interpreter/unwinding.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/code/arithmetic.h"
#include "vm/core/code/math_functions.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/heap.h"
#include "vm/core/threads/monitor.h"

namespace tazza::interpreter {
namespace {

// When one count overflows, halving both keeps their ratio, and keeps a rare way above zero.
inline void count(uint16_t& way, uint16_t& other) {
  if (++way == 0) [[unlikely]] {
    way = 1U << 15;
    other = static_cast<uint16_t>((other + 1) / 2);
  }
}

inline const Field& fieldOf(const Instruction* pc) { return *fromLowAddress<Field>(pc->y); }

inline void putField(Object* object, const Field& field, Value value) {
  storeValue(&object->field<char>(field.offset), field.type, value);
  if (field.is(kVolatile)) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

inline Receiver* findReceiver(CallSite& site, uint32_t classWord) {
  if (static_cast<uint32_t>(site.first.classAndTarget) == classWord) [[likely]] {
    return &site.first;
  }
  for (Receiver& receiver : site.otherReceivers()) {
    if (static_cast<uint32_t>(receiver.classAndTarget) == classWord) {
      return &receiver;
    }
  }
  return nullptr;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-function-size)
#define DISPATCH() goto* kLabels[static_cast<uint8_t>(pc->current())]
#define NEXT() \
  ++pc;        \
  DISPATCH()
#define RESULT(value) \
  r[pc->a] = (value); \
  NEXT()
#define CALL_VM(call) (frame->pc = pc, call)
#define THROW(call) \
  do {              \
    CALL_VM(call);  \
    goto unwinding; \
  } while (false)
#define TRY(call)                  \
  if (!CALL_VM(call)) [[unlikely]] \
  goto unwinding
#define BRANCH(condition)                             \
  if (condition) {                                    \
    count(pc->counts().taken, pc->counts().notTaken); \
    pc += pc->x;                                      \
    DISPATCH();                                       \
  }                                                   \
  count(pc->counts().notTaken, pc->counts().taken);   \
  NEXT()

#define INT(operand) r[pc->operand].asInt()
#define LONG(operand) r[pc->operand].asLong()
#define FLOAT(operand) r[pc->operand].asFloat()
#define DOUBLE(operand) r[pc->operand].asDouble()
#define OBJECT(operand) r[pc->operand].asObject()

// These leave a checked `object`, or `array` and `index`.
#define NON_NULL()                    \
  object = OBJECT(b);                 \
  if (object == nullptr) [[unlikely]] \
  goto nullPointer
#define IN_BOUNDS()                                               \
  NON_NULL();                                                     \
  array = static_cast<Array*>(object);                            \
  index = static_cast<uint32_t>(INT(c));                          \
  if (index >= static_cast<uint32_t>(array->length)) [[unlikely]] \
  goto outOfBounds
#define STATICS()                                          \
  if (!fieldOf(pc).holder->isInitialized()) [[unlikely]] { \
    TRY(initializeSlowly(thread, fieldOf(pc).holder));     \
  }                                                        \
  object = fieldOf(pc).holder->mirror.object

// clang-format off
#define INTEGER_OPERATION(name, expression)                                                  \
  Int##name:            { const int32_t left = INT(b),  right = INT(c);  RESULT(expression); } \
  Int##name##Constant:  { const int32_t left = INT(b),  right = pc->x;   RESULT(expression); } \
  Long##name:           { const int64_t left = LONG(b), right = LONG(c); RESULT(expression); } \
  Long##name##Constant: { const int64_t left = LONG(b), right = pc->x;   RESULT(expression); }
#define REAL_OPERATION(name, operator)             \
  Float##name:  RESULT(FLOAT(b) operator FLOAT(c)); \
  Double##name: RESULT(DOUBLE(b) operator DOUBLE(c));
#define INT_BRANCH(name, operator)                         \
  name:           BRANCH(INT(b) operator INT(c));          \
  name##Constant: BRANCH(INT(b) operator pc->smallConstant());

[[gnu::section("dispatch_loop")]] Value run(Thread& thread) {
  static const void* const kLabels[] = {
#define TAZZA_LABEL(name, ...) &&name,
      TAZZA_OPCODES(TAZZA_LABEL)
#undef TAZZA_LABEL
  };

  Frame* frame = nullptr;
  Instruction* pc = nullptr;
  Value* r = nullptr;
  // Each of these passes a value from one label to the next, and is dead at a dispatch.
  Object* object = nullptr;
  Array* array = nullptr;
  uint32_t index = 0;
  Method* callee = nullptr;
  Receiver* receiver = nullptr;
  Profile* context = nullptr;
  Value result;

resume:
  if (thread.hasException()) goto unwinding;
reload:
  frame = thread.frame;
  pc = frame->pc;
  r = frame->registers;
  DISPATCH();

  // Moves and arithmetic.

Move:     RESULT(r[pc->b]);
MovePair: r[pc->a] = r[pc->b]; r[pc->a + 1] = r[pc->c]; NEXT();
Constant: r[pc->a].bits = pc->constantBits(); NEXT();

  INTEGER_OPERATION(Add, java::add(left, right))
  INTEGER_OPERATION(Sub, java::subtract(left, right))
  INTEGER_OPERATION(Mul, java::multiply(left, right))
  INTEGER_OPERATION(And, left & right)
  INTEGER_OPERATION(Or, left | right)
  INTEGER_OPERATION(Xor, left ^ right)
  INTEGER_OPERATION(Shl, java::shiftLeft(left, static_cast<int32_t>(right)))
  INTEGER_OPERATION(Shr, java::shiftRight(left, static_cast<int32_t>(right)))
  INTEGER_OPERATION(Ushr, java::shiftRightUnsigned(left, static_cast<int32_t>(right)))
IntDiv:  if (INT(c) == 0) goto divisionByZero;  RESULT(java::divide(INT(b), INT(c)));
IntRem:  if (INT(c) == 0) goto divisionByZero;  RESULT(java::remainder(INT(b), INT(c)));
LongDiv: if (LONG(c) == 0) goto divisionByZero; RESULT(java::divide(LONG(b), LONG(c)));
LongRem: if (LONG(c) == 0) goto divisionByZero; RESULT(java::remainder(LONG(b), LONG(c)));
IntNeg:  RESULT(java::subtract(0, INT(b)));
LongNeg: RESULT(java::subtract(int64_t{0}, LONG(b)));

  REAL_OPERATION(Add, +)
  REAL_OPERATION(Sub, -)
  REAL_OPERATION(Mul, *)
  REAL_OPERATION(Div, /)
FloatRem:  RESULT(std::fmod(FLOAT(b), FLOAT(c)));
DoubleRem: RESULT(std::fmod(DOUBLE(b), DOUBLE(c)));
FloatNeg:  RESULT(-FLOAT(b));
DoubleNeg: RESULT(-DOUBLE(b));

IntToLong:     RESULT(int64_t{INT(b)});
IntToFloat:    RESULT(static_cast<float>(INT(b)));
IntToDouble:   RESULT(static_cast<double>(INT(b)));
LongToInt:     RESULT(INT(b));
LongToFloat:   RESULT(static_cast<float>(LONG(b)));
LongToDouble:  RESULT(static_cast<double>(LONG(b)));
FloatToInt:    RESULT(java::truncate<int32_t>(FLOAT(b)));
FloatToLong:   RESULT(java::truncate<int64_t>(FLOAT(b)));
FloatToDouble: RESULT(double{FLOAT(b)});
DoubleToInt:   RESULT(java::truncate<int32_t>(DOUBLE(b)));
DoubleToLong:  RESULT(java::truncate<int64_t>(DOUBLE(b)));
DoubleToFloat: RESULT(static_cast<float>(DOUBLE(b)));
IntToByte:     RESULT(java::narrow(INT(b), BasicType::Byte));
IntToChar:     RESULT(java::narrow(INT(b), BasicType::Char));
IntToShort:    RESULT(java::narrow(INT(b), BasicType::Short));
MathFunction:  RESULT(mathFunction(static_cast<Intrinsic>(pc->x))(r[pc->b], r[pc->c]));
LongCompare:   RESULT(java::compare(LONG(b), LONG(c)));
FloatCompare:  RESULT(java::compare(FLOAT(b), FLOAT(c), pc->x));
DoubleCompare: RESULT(java::compare(DOUBLE(b), DOUBLE(c), pc->x));

  // Branches and loops.

  INT_BRANCH(IfEqual, ==)
  INT_BRANCH(IfNotEqual, !=)
  INT_BRANCH(IfLess, <)
  INT_BRANCH(IfGreaterOrEqual, >=)
  INT_BRANCH(IfGreater, >)
  INT_BRANCH(IfLessOrEqual, <=)
IfSame:    BRANCH(OBJECT(b) == OBJECT(c));
IfNotSame: BRANCH(OBJECT(b) != OBJECT(c));
IfNull:    BRANCH(OBJECT(b) == nullptr);
IfNotNull: BRANCH(OBJECT(b) != nullptr);
Goto:      pc += pc->x; DISPATCH();
  // clang-format on

Switch: {
  SwitchTable::Case& chosen = pc->linked<SwitchTable>()->select(INT(b));
  ++chosen.count;
  pc += chosen.distance;
  DISPATCH();
}

IncrementAndLoop:
  r[pc->a] = java::add(INT(b), pc->smallConstant());
GotoLoop:
  pc += pc->x;
Loop:
  pc->x = java::add(pc->x, 1);
  if (pc->x % kIterationsPerTick != 0) [[likely]] {
    NEXT();
  }
  if (const uintptr_t entry = CALL_VM(tickLoop(thread, *frame->method->code, *pc))) {
    // The compiled loop takes the registers over. If it deoptimises, it hands the frame back.
    frame->pc = nullptr;
    thread.arguments[0].bits = reinterpret_cast<uintptr_t>(r);
    result = engine.enterCompiled(thread, nullptr, entry, thread.arguments);
    if (frame->pc != nullptr || thread.hasException()) {
      goto resume;
    }
    goto leave;
  }
  TRY(!thread.hasException());
  NEXT();

  // Arrays and fields.

  // clang-format off
ArrayLength:   NON_NULL();  RESULT(static_cast<Array*>(object)->length);
LoadByte:      IN_BOUNDS(); RESULT(int32_t{array->elements<int8_t>()[index]});
LoadChar:      IN_BOUNDS(); RESULT(int32_t{array->elements<uint16_t>()[index]});
LoadShort:     IN_BOUNDS(); RESULT(int32_t{array->elements<int16_t>()[index]});
LoadWord:      IN_BOUNDS(); RESULT(array->elements<int32_t>()[index]);
LoadWide:      IN_BOUNDS(); RESULT(array->elements<int64_t>()[index]);
LoadReference: IN_BOUNDS(); RESULT(decompress(array->elements<Ref>()[index]));
StoreChar:
StoreShort:    IN_BOUNDS(); array->elements<int16_t>()[index] = static_cast<int16_t>(INT(a)); NEXT();
StoreWord:     IN_BOUNDS(); array->elements<int32_t>()[index] = INT(a); NEXT();
StoreWide:     IN_BOUNDS(); array->elements<int64_t>()[index] = LONG(a); NEXT();

GetFieldByte:      NON_NULL(); RESULT(int32_t{object->field<int8_t>(pc->x)});
GetFieldWord:      NON_NULL(); RESULT(object->field<int32_t>(pc->x));
GetFieldWide:      NON_NULL(); RESULT(object->field<int64_t>(pc->x));
GetFieldReference: NON_NULL(); RESULT(object->load(pc->x));
GetField:          NON_NULL(); RESULT(loadValue(&object->field<char>(pc->x), fieldOf(pc).type));
PutFieldWord:      NON_NULL(); object->field<int32_t>(pc->x) = INT(a); NEXT();
PutFieldWide:      NON_NULL(); object->field<int64_t>(pc->x) = LONG(a); NEXT();
PutFieldReference: NON_NULL(); object->store(pc->x, OBJECT(a)); NEXT();
PutField:          NON_NULL(); putField(object, fieldOf(pc), r[pc->a]); NEXT();

GetStaticWord:      STATICS(); RESULT(object->field<int32_t>(pc->x));
GetStaticReference: STATICS(); RESULT(object->load(pc->x));
GetStatic:          STATICS(); RESULT(loadValue(&object->field<char>(pc->x), fieldOf(pc).type));
PutStatic:          STATICS(); putField(object, fieldOf(pc), r[pc->a]); NEXT();

LoadRoot:  RESULT(pc->linked<Root>()->object);
LoadBoxed: RESULT(loadValue(&pc->linked<Root>()->object->field<char>(fieldOf(pc).offset), fieldOf(pc).type));
  // clang-format on

StoreByte:
  IN_BOUNDS();
  array->elements<int8_t>()[index] = static_cast<int8_t>(
      array->klass()->component->type == BasicType::Boolean ? INT(a) & 1 : INT(a));
  NEXT();

StoreReference:
  IN_BOUNDS();
  object = OBJECT(a);
  if (object != nullptr && !object->klass()->isSubtypeOf(array->klass()->component)) [[unlikely]] {
    THROW(throwArrayStore(thread, object->klass()));
  }
  if (pc->y != array->classWord && pc->y != kSeveralClasses) [[unlikely]] {
    pc->y = pc->y == 0 ? array->classWord : kSeveralClasses;
  }
  storeRef(array->elements<Ref>() + index, object);
  NEXT();

  // Objects.

New: {
  auto* klass = pc->linked<Class>();
  TRY(ensureInitialized(thread, klass));
  TRY(object = newInstance(thread, klass));
  RESULT(object);
}
RegisterFinalizer:
  if (OBJECT(b)->klass()->hasFinalizer) [[unlikely]] {
    TRY(registerFinalizer(thread, OBJECT(b)));
  }
  NEXT();
NewArray:
  TRY(object = newArray(thread, pc->linked<Class>(), INT(b)));
  RESULT(object);
NewMultiArray:
  TRY(object = newMultiArrayOf(thread, pc->linked<Class>(), {r + pc->b, pc->y}));
  RESULT(object);

  // A test of null does not resolve its class (JVMS 6.5).
LinkCheckCast:
  if (OBJECT(b) != nullptr) goto link;
CheckCast:
  object = OBJECT(b);
  if (object != nullptr && !object->klass()->isSubtypeOf(pc->linked<Class>())) [[unlikely]] {
    THROW(throwClassCast(thread, object->klass(), pc->linked<Class>()));
  }
  NEXT();
LinkInstanceOf:
  if (OBJECT(b) != nullptr) goto link;
InstanceOf:
  object = OBJECT(b);
  RESULT(object != nullptr && object->klass()->isSubtypeOf(pc->linked<Class>()));

MonitorEnter:
  NON_NULL();
  CALL_VM(monitorEnter(thread, object));
  NEXT();
MonitorExit:
  NON_NULL();
  TRY(monitorExit(thread, object));
  NEXT();

  // The five invokes. Each finds `callee`, and ends up in `counted` or `call`.

CallStaticEarly:
  TRY(ensureInitialized(thread, pc->linked<Method>()->holder));
  if (pc->linked<Method>()->holder->isInitialized()) {
    pc->quicken(Opcode::CallStatic);
  }
  goto CallStatic;

CallDirect:
  NON_NULL();
CallStatic:
  callee = pc->linked<Method>();
  receiver = &frame->profile->site(pc->y).first;
  goto counted;

CallVirtual:
CallInterface:
  NON_NULL();
  receiver = flags.UseInlineCaches ? findReceiver(frame->profile->site(pc->y), object->classWord)
                                   : nullptr;
  if (receiver != nullptr) [[likely]] {
    callee = receiver->target();
  } else {
    const Dispatch found =
        CALL_VM(dispatchOnMiss(thread, *frame, frame->profile->site(pc->y), object->klass()));
    callee = found.target;
    receiver = found.receiver;
    if (callee == nullptr) goto unwinding;
    if (receiver == nullptr) goto withoutContext;
  }
  goto counted;

CallHandle:
  NON_NULL();
CallDynamic:
  callee = pc->linked<LinkedCall>()->target;
  if (const Root* appendix = pc->linked<LinkedCall>()->appendix) {
    r[pc->b + callee->argumentCount - 1] = appendix->object;
  }
  receiver = &frame->profile->site(pc->y).first;
  goto counted;

CallLinker:
  TRY(callee = followLinker(thread, pc->linked<Method>(), r + pc->b));
  ++frame->profile->site(pc->y).first.count;
withoutContext:
  context = nullptr;
  goto call;

counted:
  if (++receiver->count % kCallsPerContextCheck == 0) [[unlikely]] {
    CALL_VM(sampleCall(*frame, *receiver, callee));
  }
  context = fromLowAddress<Profile>(receiver->context);

call:
  frame->pc = pc;
  if (!hasRoomForFrame(frame, r)) [[unlikely]] {
    THROW(throwStackOverflow(thread));
  }
  if (callee->entry.load(std::memory_order_acquire) != kInterpreterEntry &&
      (context == nullptr || receiver->count > context->sampleUntil)) {
    result = engine.enterCompiled(thread, callee, callee->entry, r + pc->b);
    goto called;
  }
  if (Code* code = callee->code.load(std::memory_order_acquire)) [[likely]] {
    r += pc->b;
    pc = code->instructions();
    thread.frame = --frame;
    frame->method = callee;
    frame->registers = r;
    frame->profile = context != nullptr ? context : code->profile;
    if (++code->calls < code->nextTick || !CALL_VM(tickCalls(thread, *code))) [[likely]] {
      DISPATCH();
    }
    callee = frame->method;
    thread.frame = ++frame;
    pc = frame->pc;
    r = frame->registers;
    goto withoutContext;
  }
  if (!callee->is(kNative)) {
    TRY(prepare(thread, callee));
    goto call;
  }
  result = callNative(thread, callee, r + pc->b);
called:
  if (thread.hasException()) [[unlikely]] {
    goto unwinding;
  }
  RESULT(result);

ReturnNarrow:
  result = java::narrow(INT(b), static_cast<BasicType>(pc->x));
  goto leave;
ReturnVoid:
  result = {};
  goto leave;
Return:
  result = r[pc->b];
leave:
  thread.frame = ++frame;
  if (frame->isAnchor()) [[unlikely]] {
    return result;
  }
  pc = frame->pc;
  r = frame->registers;
  RESULT(result);

  // Linking and exceptions.

LinkConstant:
LinkGetField:
LinkPutField:
LinkGetStatic:
LinkPutStatic:
LinkNew:
LinkNewArray:
LinkNewMultiArray:
LinkStatic:
LinkSpecial:
LinkVirtual:
LinkInterface:
LinkDynamic:
link:
  TRY(quicken(thread, *frame));
  DISPATCH();

Throw:
  NON_NULL();
  THROW(thread.exception = object);
nullPointer:
  THROW(throwNullPointer(thread));
outOfBounds:
  THROW(throwIndexOutOfBounds(thread, INT(c), static_cast<Array*>(OBJECT(b))->length));
divisionByZero:
  THROW(throwDivisionByZero(thread));

unwinding:
  if (unwind(thread)) {
    goto reload;
  }
  return {};
}
// NOLINTEND(bugprone-macro-parentheses, readability-function-size)

// The linker defines these for each section.
extern "C" const char __start_dispatch_loop[], __stop_dispatch_loop[];

bool isDispatchLoop(uintptr_t address) {
  const auto* code = reinterpret_cast<const char*>(address);
  return code >= __start_dispatch_loop && code < __stop_dispatch_loop;
}

}  // namespace tazza::interpreter
