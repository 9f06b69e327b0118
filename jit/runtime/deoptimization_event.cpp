#include "jit/runtime/deoptimization_event.h"

#include "vm/core/heap/object.h"
#include "vm/core/threads/frame.h"

namespace tazza::jit {
namespace {

SeenValue describe(Object* object) {
  if (object == nullptr) {
    return {};
  }
  const Class* klass = object->klass();
  return klass->isArray()
             ? SeenValue{SeenValue::Array, static_cast<Array*>(object)->length, 0, klass}
             : SeenValue{SeenValue::Instance, 0, 0, klass};
}

SeenValue describe(Value value, Kind kind) {
  switch (kind) {
    case Kind::Int: return {SeenValue::Integer, value.asInt()};
    case Kind::Long: return {SeenValue::Integer, value.asLong()};
    case Kind::Float: return {SeenValue::Real, 0, value.asFloat()};
    case Kind::Double: return {SeenValue::Real, 0, value.asDouble()};
    default: return describe(value.asObject());
  }
}

}  // namespace

void publishDeoptimization(const Thread& thread, const StopPoint& stop) {
  const CompiledCode& code = *stop.code;
  // A stop that is no guard has the reason Exception.
  events::Deoptimized event{
      .compile = code.identity,
      .wasInvalidated = code.isBroken && stop.reason == DeoptReason::Exception,
      .reason = stop.reason,
      .objectsMade = stop.removedObjectCount,
      .codeIsKept = code.entrant};
  for (const Scope* scope = stop.scope; scope != nullptr; scope = scope->caller) {
    event.frames.push_back({scope->code->method, scope->code->bcis[scope->index]});
  }
  if (thread.hasException()) {
    event.values.push_back(describe(thread.exception));
  } else if (!stop.underWay) {  // So its inputs are live.
    Code& source = *stop.scope->code;
    forEachInput(source, source.at(stop.scope->index), [&](uint32_t number, Kind kind) {
      event.values.push_back(describe(thread.frame->registers[number], kind));
    });
  }
  events::publish(std::move(event));
}

}  // namespace tazza::jit
