// The compiler's intermediate representation: SSA values, in the order in which they run.
//
// A check returns the value that it has checked, with a better type, and whatever relies on the
// check uses that alias. So data flow alone keeps a load below its null check, and a pass may move
// a node wherever its inputs are available. The aliases go just before register allocation.
#pragma once

#include <cstdint>

#include "jit/ir/zone.h"
#include "vm/core/code/code.h"
#include "vm/core/events.h"
#include "vm/core/heap/object.h"

namespace tazza {
struct Scope;
}

namespace tazza::jit {

struct Block;
struct Node;
struct VectorProgram;

enum class Effect : uint8_t {
  Floating,  // In no block: available everywhere, and in no register.
  Pure,      // Depends on its inputs alone.
  Reads,     // Depends on its inputs and on `memory`.
  Pinned,    // Can be dropped if unused, but neither moved nor shared.
  Acts,      // Must stay. It may write `memory`.
  Ends       // The last node of a block.
};

// clang-format off
//  name              effect     inputs, and the meaning of `immediate`
#define TAZZA_IR_OPS(X)                                                                             \
  X(Constant,         Floating)  /* immediate: the bits, sign-extended for an int */                \
  X(ObjectConstant,   Floating)  /* immediate: the address of its root */                           \
  X(Removed,          Floating)  /* an allocation that only frame states still name */              \
  X(Parameter,        Pinned)    /* immediate: which */                                             \
  X(Phi,              Pinned)    /* one for each predecessor */                                     \
  X(Refine,           Pinned)    /* value: an alias whose type the control flow has proved */       \
  X(Materialize,      Pinned)    /* a constant, put in a register */                                \
  X(Add, Pure) X(Sub, Pure) X(Mul, Pure) X(And, Pure) X(Or, Pure) X(Xor, Pure)                      \
  X(Shl, Pure) X(Shr, Pure) X(Ushr, Pure) X(RotateLeft, Pure) X(Neg, Pure)                          \
  X(Div, Pure) X(Rem, Pure)      /* an integer divisor is not zero */                               \
  X(MulHigh,          Pure)      /* the upper half of the signed product of two longs */            \
  X(Convert,          Pure)      /* from the input's kind */                                        \
  X(Narrow,           Pure)      /* an int, to `stored` */                                          \
  X(Reinterpret,      Pure)      /* the same bits as another kind */                                \
  X(ThreeWay,         Pure)      /* left, right; immediate: the result if unordered */              \
  X(Select,           Pure)      /* left, right, value if `test` holds, value if not */             \
  X(Abs, Pure) X(Sqrt, Pure)     /* of a float or a double */                                       \
  X(Round,            Pure)      /* immediate: 0 to even, 1 down, 2 up */                           \
  X(MultiplyAdd,      Pure)      /* a * b + c, rounded once */                                      \
  X(BitCount, Pure) X(LeadingZeros, Pure) X(TrailingZeros, Pure) X(ReverseBytes, Pure)              \
  X(ClassOf,          Pure)      /* object: its class word */                                       \
  X(ArrayLength,      Pure)      /* array */                                                        \
  X(LoadMetadata,     Pure)      /* low address, and perhaps an alias to stay below; immediate: offset of something that never changes */ \
  X(ItableLookup,     Pure)      /* class word: what it selects for `method`, or 0 */               \
  X(CurrentThread,    Pure)                                                                         \
  X(LoadField,        Reads)     /* object; immediate: offset */                                    \
  X(LoadElement,      Reads)     /* array, index */                                                 \
  X(LoadRaw,          Acts)      /* object or null, long offset */                                  \
  X(StoreField,       Acts)      /* object, value; immediate: offset */                             \
  X(StoreElement,     Acts)      /* array, index, value */                                          \
  X(StoreRaw,         Acts)      /* object or null, long offset, value */                           \
  X(CompareExchange,  Acts)      /* object or null, offset, expected, new value: the old value */   \
  X(FetchAndAdd,      Acts)      /* object or null, offset, amount */                               \
  X(Exchange,         Acts)      /* object or null, offset, new value */                            \
  X(Fence,            Acts)      /* immediate: 1 if it also orders stores before loads */           \
  X(KeepAlive,        Acts)      /* object */                                                       \
  X(New,              Acts)      /* of `type.klass` */                                              \
  X(NewArray,         Acts)      /* length */                                                       \
  X(Box,              Acts)      /* value, cache array: valueOf; immediate: the least cached */     \
  X(MonitorEnter,     Acts)      /* object */                                                       \
  X(MonitorExit,      Acts)      /* object */                                                       \
  X(Guard,            Acts)      /* left, right, and perhaps a value to alias: deoptimises unless `test` holds */ \
  X(Checkpoint,       Acts)      /* the state for guards that leave a loop; immediate: 1 if any may */ \
  X(Poll,             Acts)      /* for a safepoint */                                              \
  X(CheckStack,       Acts)      /* for overflow, and a poll too */                                 \
  X(Call,             Acts)      /* the Method's address, then the arguments */                     \
  X(CallRuntime,      Acts)      /* arguments; immediate: a RuntimeFunction */                      \
  X(CallLeaf,         Acts)      /* arguments; immediate: a C++ function that cannot collect */     \
  X(VectorLoop,       Acts)      /* see vector_program.h */                                         \
  X(LoadException,    Acts)      /* the pending one, or null */                                     \
  X(StoreException,   Acts)      /* exception or null */                                            \
  X(Goto,             Ends)                                                                         \
  X(Branch,           Ends)      /* left, right: to the first successor if `test` holds */          \
  X(Switch,           Ends)      /* an index into `targets`, in range */                            \
  X(Return,           Ends)      /* the value, if any */                                            \
  X(Unwind,           Ends)      /* returns with the exception pending */                           \
  X(Deoptimize,       Ends)
// clang-format on

enum class Op : uint8_t {
#define TAZZA_NAME(name, effect) name,
  TAZZA_IR_OPS(TAZZA_NAME)
#undef TAZZA_NAME
};

inline constexpr Effect kEffects[] = {
#define TAZZA_EFFECT(name, effect) Effect::effect,
    TAZZA_IR_OPS(TAZZA_EFFECT)
#undef TAZZA_EFFECT
};

// In pairs of opposites. The right side of InstanceOf is a class word, and the left an object
// or a class word.
enum class Relation : uint8_t {
  Equal,
  NotEqual,
  Less,
  GreaterOrEqual,
  Greater,
  LessOrEqual,
  Below,
  AboveOrEqual,
  Above,
  BelowOrEqual,
  InstanceOf,
  NotInstanceOf
};

struct Test {
  Relation relation = Relation::Equal;
  // The outcome if a float is NaN, or the object of InstanceOf is null. Other tests ignore it.
  bool special = false;

  Test negated() const { return {static_cast<Relation>(static_cast<int>(relation) ^ 1), !special}; }
  bool isTypeTest() const { return relation >= Relation::InstanceOf; }
  bool operator==(const Test&) const = default;
};

// What is known of a reference. `klass` may be null: see typeOf in types.h.
struct Type {
  Class* klass = nullptr;
  bool exact = false;
  bool nonNull = false;
};

// Memory as 64 disjoint classes of locations: see memory.h.
using MemorySet = uint64_t;

// An interpreter frame to rebuild, in terms of SSA values.
struct FrameState {
  Code* code;
  Profile* profile;
  uint32_t index;
  bool underWay;            // See StopPoint.
  bool lockIsOwed;          // See Scope.
  std::span<Node*> values;  // In the order of forEachFrameRegister.
  FrameState* caller;
  uint32_t visit = 0;
  const Scope* scope = nullptr;  // Once the code generator has made one.
};

// The contents of a removed allocation at one node.
struct RemovedState {
  struct Part {
    uint32_t offset;
    BasicType stored;
    Node* value;
  };
  Node* allocation;
  Node* locks;
  std::span<Part> parts;
  RemovedState* next;
};

// What a call does about an exception.
enum class OnException : uint8_t {
  Unwind,      // No handler covers it.
  Deoptimize,  // Some handler does, but none has come by so far.
  Continue     // A test of LoadException follows.
};

struct Node {
  Op op;
  Kind kind = Kind::Void;
  BasicType stored = BasicType::Void;  // The type in memory, of a load or a store.
  Test test = {};
  DeoptReason reason = {};
  OnException onException = OnException::Deoptimize;
  bool pinned = false;           // It relies on more than its inputs show.
  bool leftIsNonNull = false;    // Of a type test, once the aliases have gone.
  uint8_t stableDimensions = 0;  // Of a constant array whose elements, once set, never change.
  uint32_t id = 0;
  uint32_t scratch = 0;  // Each pass's own.
  Type type = {};
  std::span<Node*> inputs = {};
  int64_t immediate = 0;
  MemorySet memory = 0;
  union {
    const Field* field = nullptr;
    Method* method;
    const VectorProgram* program;
    const Node* proof;  // Of a Refine that holds everywhere after this node, not just where it is.
    const uint32_t* targets;  // Of a Switch: `immediate` indices of successors.
  };
  Block* block = nullptr;
  FrameState* state = nullptr;
  RemovedState* removed = nullptr;
  Node* replacement = nullptr;  // Users will be redirected: see Graph::applyReplacements.

  Effect effect() const { return kEffects[static_cast<size_t>(op)]; }
  Node* input(size_t index) const { return inputs[index]; }
  void addInput(Node* value) {
    const std::span<Node*> more = Zone::array(inputs.size() + 1, value);
    std::copy(inputs.begin(), inputs.end(), more.begin());
    inputs = more;
  }
  bool isConstant() const { return op == Op::Constant; }
  bool isConstant(int64_t value) const { return op == Op::Constant && immediate == value; }
  bool isInteger() const { return kind == Kind::Int || kind == Kind::Long; }
  bool isReal() const { return kind == Kind::Float || kind == Kind::Double; }
  bool isAllocation() const { return op == Op::New || op == Op::NewArray; }
  // Of a shift. Folding brings a constant count into range, but a phi may become one after that.
  bool hasPlainCount() const {
    return input(1)->isConstant() && input(1)->immediate >= 0 &&
           input(1)->immediate < (kind == Kind::Int ? 32 : 64);
  }
  bool isCall() const { return op >= Op::Call && op <= Op::VectorLoop; }
  // One that follows the C++ convention, and so leaves some registers alone.
  bool isLeafCall() const { return op == Op::CallLeaf || op == Op::VectorLoop; }
  bool isAlias() const { return op == Op::Refine || (op == Op::Guard && inputs.size() == 3); }
  Node* aliased() const { return inputs.back(); }
  Value constant() const {
    return kind == Kind::Int ? Value(static_cast<int32_t>(immediate)) : Value(immediate);
  }
  // What an int constant is the low address of.
  template <typename T>
  T* metadata() const {
    return fromLowAddress<T>(static_cast<uint32_t>(immediate));
  }
  Object** root() const { return reinterpret_cast<Object**>(immediate); }
};

// The node that now stands for this one.
inline Node* current(Node* node) {
  while (node->replacement != nullptr) {
    node = node->replacement;
  }
  return node;
}

// The value itself, behind any aliases. Compare values through this; do not build with it.
inline Node* original(Node* node) {
  for (node = current(node); node->isAlias();) {
    node = current(node->aliased());
  }
  return node;
}

template <typename Visit>
void forEachRemovedValue(Node* node, Visit visit) {
  for (RemovedState* object = node->removed; object != nullptr; object = object->next) {
    visit(object->locks);
    for (RemovedState::Part& part : object->parts) {
      visit(part.value);
    }
  }
}

// Calls `visit(Node*&)` for each value that deoptimising at `node` needs.
template <typename Visit>
void forEachStateValue(Node* node, Visit visit) {
  for (FrameState* state = node->state; state != nullptr; state = state->caller) {
    std::for_each(state->values.begin(), state->values.end(), visit);
  }
  forEachRemovedValue(node, visit);
}

// A test with its operands.
struct Condition {
  Test test;
  Node* left;
  Node* right;

  Condition negated() const { return {test.negated(), left, right}; }
  // The same with its operands swapped, unless it is a type test.
  Condition mirrored() const;
};

inline Condition conditionOf(const Node* node) {
  return {node->test, node->input(0), node->input(1)};
}

}  // namespace tazza::jit
