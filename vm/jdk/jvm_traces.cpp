// Stack traces. A Throwable records only methods and bytecode indices; names and line numbers are
// looked up here, when somebody asks for its StackTraceElements.
#include "reflect/callers.h"
#include "reflect/member_names.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/modules.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"
#include "vm/jdk/traces.h"

namespace tazza::jdk {
namespace {

struct ElementFields {
  explicit ElementFields(const Class* element)
      : declaringClassObject(libraryField(element, "declaringClassObject")),
        declaringClass(libraryField(element, "declaringClass")),
        methodName(libraryField(element, "methodName")),
        fileName(libraryField(element, "fileName")),
        lineNumber(libraryField(element, "lineNumber")),
        moduleName(libraryField(element, "moduleName")),
        moduleVersion(libraryField(element, "moduleVersion")),
        classLoaderName(libraryField(element, "classLoaderName")),
        nameOfLoader(libraryField(known::ClassLoader, "name")) {}

  uint32_t declaringClassObject;
  uint32_t declaringClass;
  uint32_t methodName;
  uint32_t fileName;
  uint32_t lineNumber;
  uint32_t moduleName;
  uint32_t moduleVersion;
  uint32_t classLoaderName;
  uint32_t nameOfLoader;  // In ClassLoader.
};

// Empty text leaves the field null.
[[nodiscard]] bool storeText(Thread& thread, Handle<Object> object, uint32_t offset,
                             std::string_view text) {
  const Object* string = text.empty() ? nullptr : internString(thread, text);
  object->store(offset, string);
  return !thread.hasException();
}

[[nodiscard]] bool describeFrame(Thread& thread, Handle<Object> element, BacktraceEntry frame) {
  static const ElementFields fields(element->klass());
  const Class* holder = frame.method->holder;
  Object* mirror = mirrorOf(holder);
  element->store(fields.declaringClassObject, mirror);
  element->field<int32_t>(fields.lineNumber) = frame.method->lineNumber(frame.bci);
  if (Object* module = mirror->load(offsets::Class_module)) {
    element->store(fields.moduleName, module->load(offsets::Module_name));
  }
  if (Object* loader = holder->loader->object.object) {
    element->store(fields.classLoaderName, loader->load(fields.nameOfLoader));
  }
  return storeText(thread, element, fields.declaringClass, holder->javaName()) &&
         storeText(thread, element, fields.methodName, frame.method->name->text()) &&
         storeText(thread, element, fields.fileName, reflect::sourceFileOf(holder)) &&
         storeText(thread, element, fields.moduleVersion, moduleVersionOf(holder));
}

Object* fillInStackTrace(Thread& thread, Handle<Object> throwable) {
  fillInBacktrace(thread, throwable);
  return throwable.get();
}

void describeBacktrace(Thread& thread, Handle<Array> elements, Object* throwable) {
  const std::vector<BacktraceEntry> frames = backtraceOf(throwable);
  if (frames.size() != static_cast<size_t>(elements->length)) {
    throwNew(thread, "java/lang/IndexOutOfBoundsException");
    return;
  }
  for (int32_t index = 0; index < elements->length; index++) {
    const HandleScope scope(thread);
    if (!describeFrame(thread, thread.handle(elements->at(index)), frames[index])) {
      return;
    }
  }
}

void describeFrameInfo(Thread& thread, Handle<Object> element, Object* frameInfo) {
  const Class* klass = loadedBootClass("java/lang/StackFrameInfo");
  Object* memberName = frameInfo->load(libraryField(klass, "memberName"));
  auto* method = reflect::targetOf<Method>(memberName);
  const int bci = frameInfo->field<int32_t>(libraryField(klass, "bci"));
  static_cast<void>(describeFrame(thread, element, {method, bci}));
}

// A thread that is not alive has no frames.
Array* dumpThreads(Thread& thread, Handle<Array> threads) {
  std::vector<std::vector<BacktraceEntry>> stacks(threads->length);
  {
    const StoppedWorld world(thread);
    for (int32_t index = 0; index < threads->length; index++) {
      if (auto* other = threads->at(index)->field<Thread*>(offsets::Thread_eetop)) {
        stacks[index] = stackOf(thread, *other);
      }
    }
  }
  Class* traceClass = loadClass(thread, bootLoader(), intern("[Ljava/lang/StackTraceElement;"));
  return buildArray(thread, traceClass, stacks.size(),
                    [&](size_t index) { return newStackTrace(thread, stacks[index]); });
}

constexpr BuiltinNative kNatives[] = {
    {"java/lang/Throwable", "fillInStackTrace", nullptr, builtin<fillInStackTrace>},
};

}  // namespace

std::vector<BacktraceEntry> stackOf(Thread& thread, Thread& other, size_t maxDepth) {
  std::vector<BacktraceEntry> frames;
  for (StackWalker walker(other); frames.size() < maxDepth && walker.next();) {
    if (!isLinker(walker.method->intrinsic)) {
      frames.push_back({walker.method, walker.bci});
      thread.handle(mirrorOf(walker.method->holder));
    }
  }
  return frames;
}

Array* newStackTrace(Thread& thread, std::span<const BacktraceEntry> frames) {
  Class* elementClass = libraryClass(thread, "java/lang/StackTraceElement");
  return buildArray(thread, elementClass, frames.size(), [&](size_t depth) {
    const auto element = thread.handle(newInstance(thread, elementClass));
    return element && describeFrame(thread, element, frames[depth]) ? element.get() : nullptr;
  });
}

std::span<const BuiltinNative> traceNatives() { return kNatives; }

TAZZA_EXPORT void JVM_FillInStackTrace(JNIEnv* env, jobject throwable) {
  callFromNative<fillInBacktrace>(env, throwable);
}

TAZZA_EXPORT void JVM_InitStackTraceElementArray(JNIEnv* env, jobjectArray elements,
                                                 jobject throwable) {
  callFromNative<describeBacktrace>(env, elements, throwable);
}

TAZZA_EXPORT void JVM_InitStackTraceElement(JNIEnv* env, jobject element, jobject frameInfo) {
  callFromNative<describeFrameInfo>(env, element, frameInfo);
}

TAZZA_EXPORT jobject JVM_DumpThreads(JNIEnv* env, jclass /*thread*/, jobjectArray threads) {
  return callFromNative<dumpThreads>(env, threads);
}

}  // namespace tazza::jdk
