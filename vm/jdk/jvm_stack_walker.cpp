// java.lang.StackWalker. Java code consumes the frames in batches, from a call above the frames
// that it walks, so the cursor can live on the native stack and be handed to Java as a number.
#include "reflect/member_names.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/intrinsics.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

// The modes of StackStreamFactory.
constexpr int64_t kClassesOnly = 0x2;
constexpr int64_t kGetCallerClass = 0x4;
constexpr int64_t kShowHiddenFrames = 0x20;
constexpr int64_t kLiveFrames = 0x100;

// It rests on the first frame that Java has not been given.
struct Cursor {
  explicit Cursor(Thread& thread) : frame(thread), atEnd(!frame.next()) {}
  void advance() { atEnd = !frame.next(); }

  StackWalker frame;
  bool atEnd;
};

void storeFrame(Array* frames, int32_t index, int64_t mode, const StackWalker& frame) {
  if ((mode & kClassesOnly) != 0) {
    frames->put(index, mirrorOf(frame.method->holder));
    return;
  }
  static const Class* const infoClass = loadedBootClass("java/lang/StackFrameInfo");
  static const uint32_t memberName = libraryField(infoClass, "memberName");
  static const uint32_t bci = libraryField(infoClass, "bci");
  Object* info = frames->at(index);
  reflect::initializeMemberName(info->load(memberName), frame.method);
  info->field<int32_t>(bci) = frame.bci;
}

// Returns the index after the last one that it filled.
int32_t fillBatch(Thread& thread, int64_t mode, int64_t anchor, int32_t count, int32_t start,
                  Handle<Array> frames) {
  Cursor& cursor = *reinterpret_cast<Cursor*>(anchor);
  const int32_t limit = std::min(start + count, frames->length);
  int32_t end = start;
  for (; !cursor.atEnd && end < limit; cursor.advance()) {
    const Method* method = cursor.frame.method;
    if (isLinker(method->intrinsic) || (method->isHidden() && (mode & kShowHiddenFrames) == 0)) {
      continue;
    }
    if ((mode & kGetCallerClass) != 0 && end == start && method->has(kCallerSensitive)) {
      throwNew(thread, "java/lang/UnsupportedOperationException",
               "StackWalker::getCallerClass called from @CallerSensitive '" + method->sourceName() +
                   "' method");
      break;
    }
    storeFrame(frames.get(), end++, mode, cursor.frame);
  }
  return end;
}

Object* walkStack(Thread& thread, Handle<Object> stream, int64_t mode, int32_t skip, int32_t count,
                  int32_t start, Handle<Array> frames) {
  if ((mode & kLiveFrames) != 0) {
    throwNotWritten(thread, "walking the locals and operands of frames");
    return nullptr;
  }
  const Class* publicClass = loadedBootClass("java/lang/StackWalker");
  const Class* streamClass = loadedBootClass("java/lang/StackStreamFactory$AbstractStackWalker");
  const auto isMachinery = [&](const Class* klass) {
    return klass == publicClass || klass == streamClass || klass->super == streamClass;
  };
  Cursor cursor(thread);
  while (!cursor.atEnd && isMachinery(cursor.frame.method->holder)) {
    cursor.advance();
  }
  for (int32_t skipped = 0; skipped < skip && !cursor.atEnd; skipped++) {
    cursor.advance();
  }
  const auto anchor = reinterpret_cast<int64_t>(&cursor);
  const int32_t end = fillBatch(thread, mode, anchor, count, start, frames);
  if (thread.hasException()) {
    return nullptr;
  }
  Method* consume = libraryMethod(streamClass, "doStackWalk", "(JIIII)Ljava/lang/Object;");
  const Value result = callJava(thread, consume, stream, anchor, skip, count, start, end);
  return thread.hasException() ? nullptr : result.asObject();
}

}  // namespace

TAZZA_EXPORT jobject JVM_CallStackWalk(JNIEnv* env, jobject stream, jlong mode, jint skip,
                                       jint count, jint start, jobjectArray frames) {
  return callFromNative<walkStack>(env, stream, mode, skip, count, start, frames);
}

TAZZA_EXPORT jint JVM_MoreStackWalk(JNIEnv* env, jobject /*stream*/, jlong mode, jlong anchor,
                                    jint count, jint start, jobjectArray frames) {
  return callFromNative<fillBatch>(env, mode, anchor, count, start, frames);
}

}  // namespace tazza::jdk
