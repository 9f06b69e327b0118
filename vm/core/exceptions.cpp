#include "vm/core/exceptions.h"

#include <fmt/core.h>

#include "vm/core/classes/loader.h"
#include "vm/core/classes/modules.h"
#include "vm/core/engine.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/library.h"
#include "vm/core/out_of_memory.h"
#include "vm/core/snapshot.h"

namespace tazza {
namespace {

// Exceptions that fail while being made, one inside the other. Only a broken boot gets this far.
constexpr int kMaxThrowDepth = 8;

constexpr std::string_view kOutOfMemoryError = "java/lang/OutOfMemoryError";
constexpr std::string_view kStackOverflowError = "java/lang/StackOverflowError";

// An error that must be thrown when no constructor can run.
struct ResourceError {
  Root* prototype = nullptr;  // Never thrown: each throw takes a copy.
  Root* spare = nullptr;      // Thrown as it is, with no trace, when there is no room for a copy.
};
TAZZA_SAVED ResourceError outOfMemory;
TAZZA_SAVED ResourceError stackOverflow;

[[noreturn]] void failBoot(std::string_view className, std::string_view message) {
  exitWithError(fmt::format("Error occurred during initialization of VM\n{}{}{}",
                            withDots(className), message.empty() ? "" : ": ", message));
}

// Runs whichever constructor takes the most of message and cause.
void construct(Thread& thread, Handle<Object> error, Handle<Object> message, Handle<Object> cause) {
  const Class* klass = error->klass();
  const auto call = [&](std::string_view descriptor, const auto&... arguments) {
    Method* constructor = klass->findMethod("<init>", descriptor);
    if (constructor != nullptr) {
      callJava(thread, constructor, error, arguments...);
    }
    return constructor != nullptr;
  };
  if (cause && (call("(Ljava/lang/String;Ljava/lang/Throwable;)V", message, cause) ||
                call("(Ljava/lang/Throwable;Ljava/lang/String;)V", cause, message))) {
    return;
  }
  if (!call("(Ljava/lang/String;)V", message) && !call("()V")) {
    fatal(klass->javaName() + " has no constructor for the VM to call");
  }
  if (cause) {
    error->store(offsets::Throwable_cause, cause.get());
  }
}

Object* newThrowable(Thread& thread, std::string_view className, std::string_view message,
                     Handle<Object> cause) {
  Class* klass = libraryClass(thread, className);
  if (klass == nullptr) {
    return nullptr;
  }
  const HandleScope scope(thread);
  const Handle<Object> text = thread.handle(message.empty() ? nullptr : newString(thread, message));
  if (thread.hasException()) {
    return nullptr;
  }
  const Handle<Object> error = thread.handle(newInstance(thread, klass));
  if (error) {
    construct(thread, error, text, cause);
  }
  return thread.hasException() ? nullptr : error.get();
}

bool prepare(Thread& thread, ResourceError& error, std::string_view className,
             std::string_view spareMessage) {
  Object* spare = newThrowable(thread, className, spareMessage, {});
  if (spare == nullptr) {
    return false;
  }
  // Null in these tells Throwable that the trace and the cause may not be changed.
  for (const uint32_t offset :
       {offsets::Throwable_backtrace, offsets::Throwable_stackTrace, offsets::Throwable_cause}) {
    spare->store(offset, nullptr);
  }
  error.spare = newRoot(bootLoader(), spare);

  Object* prototype = newThrowable(thread, className, {}, {});
  if (prototype == nullptr) {
    return false;
  }
  error.prototype = newRoot(bootLoader(), prototype);
  return true;
}

// What the constructor would have made; null if the heap has no room.
Object* copyPrototype(Thread& thread, Root& prototype, std::string_view message) {
  const HandleScope scope(thread);
  const Handle<Object> error =
      thread.handle(cloneObject(thread, Handle<Object>(&prototype.object)));
  if (!error) {
    return nullptr;
  }
  error->store(offsets::Throwable_cause, error.get());  // Throwable's mark for "not yet set".
  if (!message.empty()) {
    Object* text = newString(thread, message);
    if (text == nullptr) {
      return nullptr;
    }
    error->store(offsets::Throwable_detailMessage, text);
  }
  fillInBacktrace(thread, error);
  return error.get();
}

void throwResourceError(Thread& thread, const ResourceError& error, std::string_view message) {
  thread.exception = nullptr;
  Object* copy = copyPrototype(thread, *error.prototype, message);
  thread.exception = copy != nullptr ? copy : error.spare->object;
}

}  // namespace

void throwNew(Thread& thread, std::string_view className, std::string_view message) {
  throwNew(thread, className, message, {});
}

void throwNew(Thread& thread, std::string_view className, std::string_view message,
              Handle<Object> cause) {
  const bool libraryRuns = known::String != nullptr && known::String->isInitialized();
  if (!libraryRuns || thread.throwDepth == kMaxThrowDepth) {
    failBoot(className, message);
  }
  thread.exception = nullptr;
  ++thread.throwDepth;
  if (Object* error = newThrowable(thread, className, message, cause)) {
    thread.exception = error;
  }
  --thread.throwDepth;
}

bool prepareResourceErrors(Thread& thread) {
  return prepare(thread, outOfMemory, kOutOfMemoryError, "Java heap space") &&
         prepare(thread, stackOverflow, kStackOverflowError, {});
}

void throwStackOverflow(Thread& thread) {
  if (stackOverflow.prototype == nullptr) {
    failBoot(kStackOverflowError, {});
  }
  throwResourceError(thread, stackOverflow, {});
}

void throwOutOfMemory(Thread& thread, std::string_view message) {
  if (outOfMemory.prototype == nullptr) {
    failBoot(kOutOfMemoryError, message);
  }
  if (thread.throwingOutOfMemory) {
    thread.exception = outOfMemory.spare->object;
    return;
  }
  actOnOutOfMemory(message);
  thread.throwingOutOfMemory = true;
  throwResourceError(thread, outOfMemory, message);
  thread.throwingOutOfMemory = false;
}

void throwNullPointer(Thread& thread) { throwNew(thread, "java/lang/NullPointerException"); }

void throwDivisionByZero(Thread& thread) {
  throwNew(thread, "java/lang/ArithmeticException", "/ by zero");
}

void throwIndexOutOfBounds(Thread& thread, int32_t index, int32_t length) {
  throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException",
           fmt::format("Index {} out of bounds for length {}", index, length));
}

void throwClassCast(Thread& thread, Class* actual, Class* wanted) {
  throwNew(thread, "java/lang/ClassCastException",
           fmt::format("class {} cannot be cast to class {} ({})", actual->javaName(),
                       wanted->javaName(), describeModules(actual, wanted)));
}

void throwArrayStore(Thread& thread, Class* stored) {
  throwNew(thread, "java/lang/ArrayStoreException", stored->javaName());
}

}  // namespace tazza
