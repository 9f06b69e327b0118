#include "jit/builder/intrinsics.h"

#include "jit/ir/types.h"
#include "jit/x64/processor.h"
#include "vm/core/classes/loader.h"
#include "vm/core/clock.h"
#include "vm/core/heap/array_copy.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"

namespace tazza::jit {
namespace {

template <typename Function>
const void* addressOf(Function* function) {
  return reinterpret_cast<const void*>(function);
}

}  // namespace

Intrinsics::Result Intrinsics::build() {
  const Intrinsic intrinsic = method_->intrinsic;
  // The fence's own body is empty, so only its intrinsic does its job.
  if (intrinsic == Intrinsic::ReachabilityFence) {
    out_.add(Op::KeepAlive, Kind::Void, {arguments_[0]});
    return nullptr;
  }
  if (site_.code_.hasNote(site_.index_, kIntrinsicFailed)) {
    return std::nullopt;
  }
  switch (intrinsic) {
    case Intrinsic::GetClass: return mirrorOf(out_.classOf(arguments_[0]));
    case Intrinsic::HashCode: return identityHash(arguments_[0]);
    case Intrinsic::IdentityHashCode: return identityHash(nonNull(arguments_[0]));
    case Intrinsic::Clone: return clone();
    case Intrinsic::ArrayCopy: {
      Node* copied = out_.callLeaf(
          addressOf(hostProcessor().hasMasks ? tryCopyArrayWithMasks : tryCopyArray), Kind::Int,
          {arguments_[0], arguments_[1], arguments_[2], arguments_[3], arguments_[4]},
          kElementMemory);
      return require(out_.isZero(copied).negated());
    }
    case Intrinsic::CurrentThread: {
      Node* thread = out_.add(Op::CurrentThread, Kind::Reference);
      thread->type = {known::Thread, false, true};
      return thread;
    }
    case Intrinsic::IsInstance:
      return out_.truthOf(out_.isInstance(arguments_[1], mirrored(arguments_[0]), false));
    case Intrinsic::IsArray:
      return classHas(offsetof(Class, layout), BasicType::Byte, Relation::GreaterOrEqual,
                      static_cast<int32_t>(Layout::PrimitiveArray));
    case Intrinsic::IsPrimitive:
      return classHas(offsetof(Class, type), BasicType::Byte, Relation::NotEqual,
                      static_cast<int32_t>(BasicType::Reference));
    case Intrinsic::IsInterface:
      return classHas(offsetof(Class, access), BasicType::Char, Relation::NotEqual, 0, kInterface);
    case Intrinsic::IsAssignableFrom: {
      Node* tested = mirrored(nonNull(arguments_[1]));
      tested = tested->op == Op::ClassOf ? tested->input(0) : tested;
      return out_.truthOf(out_.isInstance(tested, mirrored(arguments_[0]), false));
    }
    case Intrinsic::GetModifiers:
      return lazyFact(arguments_[0], offsetof(Class, modifiers), BasicType::Short, -1);
    case Intrinsic::NewArray: return newArray();
    case Intrinsic::RefersTo:
      return out_.truthOf(
          {{Relation::Equal},
           out_.loadAt(arguments_[0], offsets::Reference_referent, BasicType::Reference,
                       original(arguments_[0])->stableDimensions > 0),
           arguments_[1]});
    case Intrinsic::GetCallerClass: return callerClass();
    case Intrinsic::IsCompileConstant:
      return graph_.intConstant(original(arguments_[0])->effect() == Effect::Floating ? 1 : 0);
    case Intrinsic::ProfileBoolean: return arguments_[0];
    case Intrinsic::CheckIndex:
    case Intrinsic::CheckStringIndex:
      require({{Relation::GreaterOrEqual},
               arguments_[1],
               graph_.integerConstant(arguments_[1]->kind, 0)});
      return require({{Relation::Below}, arguments_[0], arguments_[1]}, arguments_[0]);
    case Intrinsic::NanoTime: return out_.callLeaf(addressOf(monotonicNanos), Kind::Long, {});
    case Intrinsic::CurrentTimeMillis:
      return out_.divide(Op::Div, out_.callLeaf(addressOf(wallNanos), Kind::Long, {}),
                         graph_.longConstant(kNanosPerMilli));
    case Intrinsic::GetLength: {
      Node* array = nonNull(arguments_[0]);
      Node* layout =
          out_.loadMetadata(out_.classOf(array), offsetof(Class, layout), BasicType::Byte);
      return out_.arrayLength(
          require({{Relation::GreaterOrEqual},
                   layout,
                   graph_.intConstant(static_cast<int32_t>(Layout::PrimitiveArray))},
                  array));
    }
    case Intrinsic::GetElement:
    case Intrinsic::SetElement: return reflectedElement();
    case Intrinsic::Latin1CharAt: {
      Node* bytes = nonNull(arguments_[0]);
      Node* index =
          require({{Relation::Below}, arguments_[1], out_.arrayLength(bytes)}, arguments_[1]);
      return out_.binary(Op::And, out_.loadElement(bytes, index, BasicType::Byte),
                         graph_.intConstant(UINT8_MAX));
    }
    case Intrinsic::Utf16GetChar: return utf16Access(false);
    case Intrinsic::Utf16PutChar: return utf16Access(true);
    default:
      return intrinsic >= Intrinsic::AllocateInstance ? buildUnsafe()
             : intrinsic >= Intrinsic::Latin1Equals   ? buildRoutine()
                                                      : buildNumeric();
  }
}

Intrinsics::Result Intrinsics::buildNumeric() {
  const Kind kind = kindOf(method_->signature().result);
  const Processor& processor = hostProcessor();
  const auto round = [&](int64_t mode) {
    return processor.hasSse41 ? Result(out_.add(Op::Round, kind, {arguments_[0]}, mode))
                              : std::nullopt;
  };
  switch (method_->intrinsic) {
    case Intrinsic::FloatBits:
    case Intrinsic::DoubleBits: return out_.add(Op::Reinterpret, kind, {arguments_[0]});
    case Intrinsic::Sqrt:
    case Intrinsic::StrictSqrt: return out_.add(Op::Sqrt, kind, {arguments_[0]});
    case Intrinsic::Abs:
      if (arguments_[0]->isReal()) {
        return out_.add(Op::Abs, kind, {arguments_[0]});
      }
      return out_.select({{Relation::Less}, arguments_[0], graph_.integerConstant(kind, 0)},
                         out_.add(Op::Neg, kind, {arguments_[0]}), arguments_[0]);
    case Intrinsic::Min: return minOrMax(Relation::LessOrEqual);
    case Intrinsic::Max: return minOrMax(Relation::GreaterOrEqual);
    case Intrinsic::Rint: return round(0);
    case Intrinsic::Floor: return round(1);
    case Intrinsic::Ceil: return round(2);
    case Intrinsic::Fma:
      return processor.hasFma ? Result(out_.add(Op::MultiplyAdd, kind,
                                                {arguments_[0], arguments_[1], arguments_[2]}))
                              : std::nullopt;
    case Intrinsic::MultiplyHigh: return out_.binary(Op::MulHigh, arguments_[0], arguments_[1]);
    case Intrinsic::IntBitCount:
    case Intrinsic::LongBitCount: return bitOperation(Op::BitCount, processor.hasPopcnt);
    case Intrinsic::IntLeadingZeros:
    case Intrinsic::LongLeadingZeros: return bitOperation(Op::LeadingZeros, processor.hasBmi);
    case Intrinsic::IntTrailingZeros:
    case Intrinsic::LongTrailingZeros: return bitOperation(Op::TrailingZeros, processor.hasBmi);
    case Intrinsic::IntReverseBytes:
    case Intrinsic::LongReverseBytes: return bitOperation(Op::ReverseBytes, true);
    case Intrinsic::BoxInt:
    case Intrinsic::BoxLong:
    case Intrinsic::BoxShort:
    case Intrinsic::BoxChar: return box();
    default: return std::nullopt;
  }
}

Intrinsics::Result Intrinsics::bitOperation(Op op, bool supported) {
  return supported ? Result(out_.add(op, kindOf(method_->signature().result), {arguments_[0]}))
                   : std::nullopt;
}

Intrinsics::Result Intrinsics::minOrMax(Relation takesLeft) {
  if (arguments_[0]->isReal()) {
    return std::nullopt;
  }
  return out_.select({{takesLeft}, arguments_[0], arguments_[1]}, arguments_[0], arguments_[1]);
}

// One node for "a cached box or a new one", so that unboxing sees through it and it can go away.
Intrinsics::Result Intrinsics::box() {
  Class* klass = method_->holder;
  const std::string name(klass->name->text());
  const Class* cacheClass = findLoadedClass(
      bootLoader(), intern(name + "$" + name.substr(name.rfind('/') + 1) + "Cache"));
  if (!arguments_[0]->isInteger() || cacheClass == nullptr || !cacheClass->isInitialized()) {
    return std::nullopt;
  }
  // The verifier lets any int pass for a short or a char.
  const BasicType type = method_->signature().parameters.back();
  require({{Relation::Equal}, out_.narrow(arguments_[0], type), arguments_[0]});
  Node* cache =
      out_.loadField(out_.broker.constant(cacheClass->mirror), cacheClass->findField("cache"));
  Node* box = graph_.newNode(Op::Box, Kind::Reference, {arguments_[0], cache});
  box->immediate = method_->intrinsic == Intrinsic::BoxChar ? 0 : INT8_MIN;
  box->field = klass->findField("value");
  box->type = {klass, true, true};
  box->state = site_.stateBefore();
  return out_.add(box);
}

Node* Intrinsics::mirrorOf(Node* classWord) {
  if (classWord->isConstant()) {
    return out_.broker.constant(classWord->metadata<Class>()->mirror);
  }
  Node* mirror = graph_.newNode(Op::LoadMetadata, Kind::Reference, {classWord});
  mirror->immediate = offsetof(Class, mirror);
  mirror->stored = BasicType::Long;
  mirror->type = {known::Class, true, true};
  return out_.add(mirror);
}

Node* Intrinsics::identityHash(Node* object) {
  constexpr double kChanceOfHash = 0.98;
  Node* word = out_.loadAt(object, offsetof(Object, lockWord), BasicType::Int, false);
  Node* tag = out_.binary(Op::And, word, graph_.intConstant(kLockTagMask));
  const Path unhashed =
      out_.split({{Relation::Equal}, tag, graph_.intConstant(kHashedTag)}, kChanceOfHash);
  const Path found = out_.leaveWith(out_.binary(Op::Ushr, word, graph_.intConstant(kLockTagBits)));
  out_.enter(unhashed);
  const Path made =
      out_.leaveWith(out_.callLeaf(addressOf(runtime::identityHash), Kind::Int, {object}));
  return site_.joinResults(std::array{found, made}, Kind::Int);
}

Intrinsics::Result Intrinsics::clone() {
  const Type type = typeOf(arguments_[0]);
  require(out_.isInstance(arguments_[0], graph_.addressConstant(known::Cloneable), false));
  Node* copy = site_.callRuntime(runtime::clone, Kind::Reference, arguments_);
  copy->type = {type.klass, type.exact, true};
  return copy;
}

Intrinsics::Result Intrinsics::newArray() {
  Node* length = arguments_[1];
  require({{Relation::GreaterOrEqual}, length, graph_.intConstant(0)});
  if (const Class* component = constantClass(arguments_[0])) {
    Class* klass = component->arrayClass;
    return klass != nullptr ? Result(site_.newArray(klass, length)) : std::nullopt;
  }
  // Void has no array class, and the class of the deepest array has none either.
  Node* klass = lazyFact(nonNull(arguments_[0]), offsetof(Class, arrayClass), BasicType::Int, 0);
  Node* array = site_.callRuntime(runtime::newArray, Kind::Reference, std::array{klass, length});
  array->type.nonNull = true;
  return array;
}

// The site is in a caller-sensitive method. Only the library and its accessors have frames that
// the search for a caller passes over.
Intrinsics::Result Intrinsics::callerClass() {
  const Class* caller = site_.caller() != nullptr ? site_.caller()->method()->holder : nullptr;
  if (caller == nullptr || caller->loader == &bootLoader() || caller->isReflectionAccessor ||
      caller->isHidden || !site_.method()->has(kCallerSensitive)) {
    return std::nullopt;
  }
  return out_.broker.constant(caller->mirror);
}

Intrinsics::Result Intrinsics::classHas(size_t offset, BasicType type, Relation relation,
                                        int32_t value, int32_t mask) {
  Node* fact = out_.loadMetadata(mirrored(arguments_[0]), offset, type);
  return out_.truthOf({{relation},
                       out_.binary(Op::And, fact, graph_.intConstant(mask)),
                       graph_.intConstant(value)});
}

// A word of the Class that the real method fills in when it is first asked.
Node* Intrinsics::lazyFact(Node* mirror, size_t offset, BasicType type, int32_t unset) {
  Node* fact = graph_.newNode(Op::LoadMetadata, Kind::Int, {mirrored(mirror)});
  fact->immediate = static_cast<int64_t>(offset);
  fact->stored = type;
  fact->pinned = true;
  fact = out_.add(fact);
  return require({{Relation::NotEqual}, fact, graph_.intConstant(unset)}, fact);
}

// reflect.Array, where the array's elements are of the very type that the method gets or sets.
Intrinsics::Result Intrinsics::reflectedElement() {
  const bool stores = method_->intrinsic == Intrinsic::SetElement;
  const BasicType type =
      stores ? method_->signature().parameters.back() : method_->signature().result;
  Class* klass =
      type == BasicType::Reference ? known::Object->arrayClass.load() : primitiveArrayClass(type);
  Node* array = require(out_.isInstance(arguments_[0], graph_.addressConstant(klass), false),
                        arguments_[0], {klass, false, true});
  Node* index = require({{Relation::Below}, arguments_[1], out_.arrayLength(array)}, arguments_[1]);
  if (!stores) {
    return out_.loadElement(array, index, type);
  }
  if (type == BasicType::Reference) {
    require(out_.isInstance(arguments_[2], out_.componentOf(array), true));
  }
  out_.storeElement(array, index, type, arguments_[2]);
  return nullptr;
}

// These rely on checks that their callers have made, so they must not move.
Intrinsics::Result Intrinsics::utf16Access(bool stores) {
  Node* access = graph_.newNode(stores ? Op::StoreElement : Op::LoadElement,
                                stores ? Kind::Void : Kind::Int, arguments_);
  access->stored = BasicType::Char;
  access->memory = memoryOfElements(BasicType::Byte);
  access->pinned = true;
  out_.add(access);
  return stores ? nullptr : access;
}

Node* Intrinsics::require(const Condition& condition, Node* subject, Type type) {
  return site_.guard(condition, DeoptReason::Intrinsic, subject, type);
}

Node* Intrinsics::nonNull(Node* object) {
  return require(out_.isNull(object).negated(), object, {.nonNull = true});
}

Node* Intrinsics::mirrored(Node* mirror) {
  const Node* value = original(mirror);
  if (value->op == Op::LoadMetadata) {
    return value->input(0);
  }
  return out_.loadAt(mirror, offsets::Class_vmClass, BasicType::Int, true);
}

Class* Intrinsics::constantClass(Node* mirror) {
  const Node* value = original(mirror);
  return value->op == Op::ObjectConstant
             ? out_.broker.read(value, offsets::Class_vmClass, BasicType::Int)->metadata<Class>()
             : nullptr;
}

}  // namespace tazza::jit
