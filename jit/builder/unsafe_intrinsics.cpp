// jdk.internal.misc.Unsafe. The arguments are the Unsafe, an object or null, an offset and values.

#include "jit/builder/intrinsics.h"
#include "jit/ir/types.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza::jit {

Intrinsics::Result Intrinsics::buildUnsafe() {
  switch (method_->intrinsic) {
    case Intrinsic::AllocateInstance: return allocateInstance();
    case Intrinsic::UnsafeGet: return unsafeGet();
    case Intrinsic::UnsafeGetVolatile: {
      Node* value =
          raw(Op::LoadRaw, kindOf(method_->signature().result), method_->signature().result);
      out_.fence(false);
      return value;
    }
    case Intrinsic::UnsafePut: unsafePut(); return nullptr;
    case Intrinsic::UnsafePutVolatile:
      unsafePut();
      out_.fence(true);
      return nullptr;
    case Intrinsic::CompareAndSet: {
      const Result found = atomic(Op::CompareExchange);
      return found ? Result(out_.truthOf({{Relation::Equal}, *found, arguments_[3]})) : found;
    }
    case Intrinsic::CompareAndExchange: return atomic(Op::CompareExchange);
    case Intrinsic::GetAndAdd: return atomic(Op::FetchAndAdd);
    case Intrinsic::GetAndSet: return atomic(Op::Exchange);
    default: out_.fence(method_->intrinsic == Intrinsic::FullFence); return nullptr;
  }
}

Intrinsics::Result Intrinsics::allocateInstance() {
  Class* klass = constantClass(arguments_[1]);
  if (klass == nullptr || klass->is(kAbstract) || klass == known::Class ||
      !klass->isInitialized()) {
    return std::nullopt;
  }
  return site_.newInstance(klass);
}

// With a constant offset into an object of a known class, the access is that of a plain field.
const Field* Intrinsics::accessedField(BasicType type) {
  const Node* offset = original(arguments_[2]);
  if (!offset->isConstant() || !isNonNull(arguments_[1])) {
    return nullptr;
  }
  for (const Class* klass = typeOf(arguments_[1]).klass; klass != nullptr; klass = klass->super) {
    for (const Field& field : klass->fields) {
      if (field.offset == offset->immediate && field.type == type && !field.is(kStatic) &&
          !field.is(kVolatile)) {
        return &field;
      }
    }
  }
  return nullptr;
}

Node* Intrinsics::unsafeGet() {
  const BasicType type = method_->signature().result;
  const Field* field = accessedField(type);
  return field != nullptr ? out_.loadField(arguments_[1], field)
                          : raw(Op::LoadRaw, kindOf(type), type);
}

void Intrinsics::unsafePut() {
  const BasicType type = method_->signature().parameters.back();
  if (const Field* field = accessedField(type)) {
    // A later load may take this value, and trust the field's type. Field.set has tested that, but
    // against a class that is no constant, so no alias holds the value below the test.
    Node* value = type == BasicType::Reference ? out_.refine(arguments_[3], {}) : arguments_[3];
    out_.storeField(arguments_[1], field, value);
  } else {
    raw(Op::StoreRaw, Kind::Void, type);
  }
}

// The library builds the other sizes out of these.
Intrinsics::Result Intrinsics::atomic(Op op) {
  const BasicType type = method_->signature().parameters.back();
  if (type != BasicType::Int && type != BasicType::Long && type != BasicType::Reference) {
    return std::nullopt;
  }
  return raw(op, kindOf(type), type);
}

Node* Intrinsics::raw(Op op, Kind kind, BasicType type) {
  Node* access = graph_.newNode(op, kind, arguments_.subspan(1));
  access->stored = type;
  access->memory = op == Op::LoadRaw ? 0 : kAllMemory;
  out_.add(access);
  // Any byte but zero reads as true.
  if (op == Op::LoadRaw && type == BasicType::Boolean) {
    access->stored = BasicType::Byte;
    return out_.truthOf(out_.isZero(access).negated());
  }
  return access;
}

}  // namespace tazza::jit
