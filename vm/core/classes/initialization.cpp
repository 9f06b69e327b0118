#include "vm/core/classes/initialization.h"

#include <algorithm>

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/constraints.h"
#include "vm/core/classes/creation.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/classes/verification.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza {

// What went wrong, to be told to each later user of the class.
struct InitializationFailure {
  Root* exception;
  const Symbol* threadName;
};

namespace {

constexpr std::string_view kInitializerError = "java/lang/ExceptionInInitializerError";

// Waits while another thread initialises the class, and returns the state that it then finds. If
// that is Linked, the calling thread has taken the job (steps 1 to 6 of JVMS 5.5).
ClassState claimInitialization(Thread& thread, Class* klass) {
  const auto isBusy = [&] {
    return klass->state == ClassState::Initializing && klass->initializingThread != &thread;
  };
  while (true) {
    if (const std::lock_guard lock(classLock); !isBusy()) {
      const ClassState state = klass->state;
      if (state == ClassState::Linked) {
        klass->initializingThread = &thread;
        klass->state = ClassState::Initializing;
      }
      return state;
    }
    waitWhile(thread, klass, isBusy);
  }
}

void finishInitialization(Class* klass, ClassState outcome) {
  const std::lock_guard lock(classLock);
  klass->state = outcome;
  klass->initializingThread = nullptr;
  wakeWaiters(klass);
}

bool assignConstantValue(Thread& thread, const Field& field, uint16_t index) {
  Class* klass = field.holder;
  Value value;
  if (field.type == BasicType::Reference) {
    const Root* string = resolveConstant(thread, klass, index);
    if (string == nullptr) {
      return false;
    }
    value = string->object;
  } else {
    value.bits = sizeShift(field.type) == 3 ? klass->pool.bits64(index) : klass->pool.bits32(index);
  }
  storeValue(&klass->mirror.object->field<char>(field.offset), field.type, value);
  return true;
}

bool assignConstantValues(Thread& thread, Class* klass) {
  return std::all_of(klass->fields.begin(), klass->fields.end(), [&](const Field& field) {
    const auto constant =
        field.is(kStatic) ? field.attributes.find(klass->pool, "ConstantValue") : std::nullopt;
    return !constant || assignConstantValue(thread, field, classfile::readU2(constant->data()));
  });
}

// Those that declare default methods, each after its own superinterfaces.
bool initializeSuperinterfaces(Thread& thread, const Class* klass) {
  return std::all_of(klass->interfaces.begin(), klass->interfaces.end(), [&](Class* interface) {
    return !interface->hasDefaultMethods ||
           (initializeSuperinterfaces(thread, interface) &&
            (interface->isInitialized() || !declaresDefaultMethods(interface) ||
             initializeSlowly(thread, interface)));
  });
}

// Step 7. An interface initialises none of its supertypes.
bool initializeSupertypes(Thread& thread, const Class* klass) {
  return klass->isInterface() || klass->super == nullptr ||
         (ensureInitialized(thread, klass->super) && initializeSuperinterfaces(thread, klass));
}

bool runClassInitializer(Thread& thread, const Class* klass) {
  if (Method* initializer =
          klass->findMethod(metadata().classInitializerName, metadata().noArgumentsVoid)) {
    callJava(thread, initializer);
  }
  return !thread.hasException();
}

// Steps 11 and 12. The failure is recorded without running Java code, since it may well be a full
// stack or heap.
void failInitialization(Thread& thread, Class* klass) {
  Object* threadName =
      thread.javaThread != nullptr ? thread.javaThread->load(offsets::Thread_name) : nullptr;
  klass->initializationFailure = klass->loader->arena.make<InitializationFailure>(
      newRoot(*klass->loader, thread.exception), intern(threadName ? toUtf8(threadName) : ""));
  finishInitialization(klass, ClassState::Failed);
  if (!thread.exception->klass()->isSubtypeOf(known::Error)) {
    const HandleScope scope(thread);
    throwNew(thread, kInitializerError, {}, thread.handle(thread.takeException()));
  }
}

// An error that names the first failure and has its stack trace; null if it cannot be made.
Object* summarize(Thread& thread, const InitializationFailure& failure) {
  const Handle<Object> original(&failure.exception->object);
  Object* message = original->load(offsets::Throwable_detailMessage);
  fail(thread, kInitializerError,
       {"Exception ", original->klass()->javaName(), message ? ": " : "",
        message ? toUtf8(message) : "", " [in thread \"", failure.threadName->text(), "\"]"});
  const bool isMade = isPending(thread, kInitializerError);
  Object* summary = thread.takeException();
  if (!isMade) {
    return nullptr;
  }
  summary->store(offsets::Throwable_backtrace, original->load(offsets::Throwable_backtrace));
  summary->field<int32_t>(offsets::Throwable_depth) =
      original->field<int32_t>(offsets::Throwable_depth);
  return summary;
}

void throwEarlierFailure(Thread& thread, const Class* klass) {
  // Describing the failure makes exceptions, which must not lead back here without end.
  if (checkStack(thread)) {
    const HandleScope scope(thread);
    const Handle<Object> cause = thread.handle(summarize(thread, *klass->initializationFailure));
    throwNew(thread, kNoClassDefFoundError, "Could not initialize class " + klass->javaName(),
             cause);
  }
}

bool linkSupertypes(Thread& thread, const Class* klass) {
  return (klass->super == nullptr || linkClass(thread, klass->super)) &&
         std::all_of(klass->interfaces.begin(), klass->interfaces.end(),
                     [&](Class* interface) { return linkClass(thread, interface); });
}

}  // namespace

// Preparation was done when the class was built, so only checks are left. They change nothing that
// another thread could mind, so threads that race all make them, and none waits.
bool linkClass(Thread& thread, Class* klass) {
  ClassState state = klass->state.load(std::memory_order_acquire);
  if (state != ClassState::Loaded) {
    return true;
  }
  // A hierarchy can be as deep as its author likes, but not the library's.
  if ((!klass->loader->isBoot() && !checkStack(thread)) || !linkSupertypes(thread, klass)) {
    return false;
  }
  if (!verifyClass(thread, klass) || !imposeOverridingConstraints(thread, klass)) {
    return false;
  }
  klass->state.compare_exchange_strong(state, ClassState::Linked);
  return true;
}

bool initializeSlowly(Thread& thread, Class* klass) {
  if (klass->initializingThread.load(std::memory_order_relaxed) == &thread) {
    return true;
  }
  if (!linkClass(thread, klass) || (!klass->loader->isBoot() && !checkStack(thread))) {
    return false;
  }
  const ClassState state = claimInitialization(thread, klass);
  if (state == ClassState::Failed) {
    throwEarlierFailure(thread, klass);
    return false;
  }
  if (state != ClassState::Linked) {
    return true;
  }
  if (!assignConstantValues(thread, klass) || !initializeSupertypes(thread, klass) ||
      !runClassInitializer(thread, klass)) {
    failInitialization(thread, klass);
    return false;
  }
  finishInitialization(klass, ClassState::Initialized);
  return true;
}

}  // namespace tazza
