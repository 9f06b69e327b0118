#include "interpreter/unwinding.h"

#include <algorithm>

#include "vm/core/classes/resolution.h"
#include "vm/core/code/code.h"
#include "vm/core/threads/stop_and_suspend.h"

namespace tazza::interpreter {
namespace {

// If the catch type fails to resolve, that error takes the place of the exception.
bool catches(Thread& thread, const Frame& frame, const Handler& handler) {
  if (handler.catchType == 0) {
    return true;
  }
  Class* holder = frame.method->holder;
  const Class* caught = resolvedClassOrNull(holder, handler.catchType);
  if (caught == nullptr) {
    // The collector may now look at this frame, whose callee has used up the arguments.
    if (frame.pc->isCall()) {
      std::fill_n(frame.registers + frame.pc->b, shapeOf(*frame.method->code, *frame.pc).count(),
                  Value());
    }
    const HandleScope scope(thread);
    const Handle<Object> exception = thread.handle(thread.takeException());
    caught = resolveClass(thread, holder, handler.catchType);
    if (caught == nullptr) {
      return false;
    }
    thread.exception = exception.get();
  }
  return thread.exception->klass()->isSubtypeOf(caught);
}

bool enterHandler(Thread& thread, Frame& frame) {
  Code& code = *frame.method->code;
  const uint32_t index = code.indexOf(frame.pc);
  code.addNote(index, kThrew);
  for (const Handler& handler : code.handlers) {
    if (handler.covers(index) && catches(thread, frame, handler)) {
      frame.pc = &code.at(handler.target);
      frame.registers[code.stackBase] = thread.takeException();
      // Handlers can form a loop with no Loop instruction in it.
      pollInJava(thread);
      return true;
    }
  }
  return false;
}

}  // namespace

bool unwind(Thread& thread) {
  for (; !thread.frame->isAnchor(); ++thread.frame) {
    // A frame that OSR code took over has had its chance there.
    if (thread.frame->pc != nullptr && enterHandler(thread, *thread.frame)) {
      return true;
    }
  }
  return false;
}

}  // namespace tazza::interpreter
