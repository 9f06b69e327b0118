// Throwing from C++. An exception is a pending field of the thread and a result that says so.
// The stack traces of throwables are here too.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "vm/core/threads/thread.h"

namespace tazza {

struct Method;

// Makes a boot class's exception pending, in place of any other. `className` has slashes. An empty
// message becomes null. If that fails, the exception that says why is pending instead.
void throwNew(Thread& thread, std::string_view className, std::string_view message = {});
void throwNew(Thread& thread, std::string_view className, std::string_view message,
              Handle<Object> cause);

// These two run no Java code, and work with a full stack or heap.
void throwStackOverflow(Thread& thread);
void throwOutOfMemory(Thread& thread, std::string_view message);
// Sets aside what they need. Boot calls it once the library can construct errors.
[[nodiscard]] bool prepareResourceErrors(Thread& thread);

// What the bytecodes throw, with HotSpot's messages.
void throwNullPointer(Thread& thread);
void throwDivisionByZero(Thread& thread);
void throwIndexOutOfBounds(Thread& thread, int32_t index, int32_t length);
void throwClassCast(Thread& thread, Class* actual, Class* wanted);
void throwArrayStore(Thread& thread, Class* stored);

// Throwable.fillInStackTrace: sets `backtrace` and `depth`. With a full heap it leaves them empty.
void fillInBacktrace(Thread& thread, Handle<Object> throwable);

struct BacktraceEntry {
  Method* method;
  int bci;
};
std::vector<BacktraceEntry> backtraceOf(Object* throwable);
// The frame that made it, unless that was hidden and so is not in the trace.
std::optional<BacktraceEntry> throwSiteOf(Object* throwable);

}  // namespace tazza
