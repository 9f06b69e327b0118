// The native half of JniTour.java.
#include <jni.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#define NATIVE(type, name, ...) \
  JNIEXPORT type Java_JniTour_##name(JNIEnv* env, jobject self, ##__VA_ARGS__)
#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)

static JavaVM* vm;

static jstring format(JNIEnv* env, const char* pattern, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(text, sizeof text, pattern, arguments);
  va_end(arguments);
  return JNI(NewStringUTF, text);
}

static void collect(JNIEnv* env) {
  jclass system = JNI(FindClass, "java/lang/System");
  JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
  JNI(DeleteLocalRef, system);
}

static jint answer(void) { return 42; }

static void registerAnswer(JNIEnv* env, const char* name) {
  JNINativeMethod method = {(char*)name, "()I", answer};
  JNI(RegisterNatives, JNI(FindClass, "JniTour"), &method, 1);
}

JNIEXPORT jint JNI_OnLoad(JavaVM* loadingVm, void* reserved) {
  JNIEnv* env;
  vm = loadingVm;
  (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8);
  registerAnswer(env, "registered");
  return JNI_VERSION_1_8;
}

NATIVE(void, unregister) { JNI(UnregisterNatives, self); }
NATIVE(void, register, jstring name) {
  const char* text = JNI(GetStringUTFChars, name, NULL);
  registerAnswer(env, text);
  JNI(ReleaseStringUTFChars, name, text);
}

NATIVE(jstring, spill, jint a, jdouble b, jlong c, jfloat d, jbyte e, jdouble f, jshort g,
       jdouble h, jchar i, jdouble j, jboolean k, jdouble l, jstring m, jdouble n, jobject o,
       jfloat p, jint q, jdouble r, jlong s, jfloat t, jint u, jint v, jint w) {
  collect(env);
  return format(env, "%d %g %ld %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %ld %g %d %d %d", a, b,
                c, d, e, f, g, h, i, j, k, l, JNI(GetStringLength, m), n, o == NULL, p, q, r, s, t,
                u, v, w);
}

// Declared wider than Java expects, to leave rubbish in the rest of the register.
NATIVE(jlong, dirtyBoolean) { return 0x7700000002; }
NATIVE(jlong, dirtyByte) { return 0x1234567880; }
NATIVE(jlong, dirtyChar) { return 0x123456fffe; }
NATIVE(jlong, dirtyShort) { return 0x123456fffe; }
NATIVE(jfloat, half, jfloat value) { return value / 2; }

NATIVE(jint, over_1loaded___3I, jintArray values) { return JNI(GetArrayLength, values); }
NATIVE(jint, over_1loaded__Ljava_lang_String_2, jstring text) { return JNI(GetStringLength, text); }
NATIVE(jint, caf_000e9) { return 5; }

NATIVE(jboolean, holdsOwnLock) {
  jclass thread = JNI(FindClass, "java/lang/Thread");
  jmethodID holdsLock = JNI(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z");
  JNI(MonitorEnter, self);
  JNI(MonitorExit, self);
  return JNI(CallStaticBooleanMethod, thread, holdsLock, self);
}

static jobject callWithList(JNIEnv* env, jclass owner, jmethodID method, ...) {
  va_list arguments;
  va_start(arguments, method);
  jobject result = JNI(CallStaticObjectMethodV, owner, method, arguments);
  va_end(arguments);
  return result;
}

NATIVE(jobjectArray, callThreeWays) {
  jmethodID echo =
      JNI(GetStaticMethodID, self, "echo", "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;");
  jvalue values[] = {{.z = 1},        {.b = -2},   {.c = 0xfffd}, {.s = -4},  {.i = 5},
                     {.j = 6L << 40}, {.f = 7.5f}, {.d = 8.25},   {.l = self}};
  jobjectArray results = JNI(NewObjectArray, 3, JNI(FindClass, "java/lang/String"),
                             JNI(CallStaticObjectMethodA, self, echo, values));
  JNI(SetObjectArrayElement, results, 1,
      JNI(CallStaticObjectMethod, self, echo, 0, -2, 0xfffd, -4, 5, 6L, 7.5f, 8.25, NULL));
  JNI(SetObjectArrayElement, results, 2,
      callWithList(env, self, echo, 1, 2, 3, 4, 5, -6L, 7.5f, 8.25, self));
  return results;
}

NATIVE(jobjectArray, dispatch) {
  jclass derived = JNI(FindClass, "JniTour$Derived");
  jclass base = JNI(GetSuperclass, derived);
  jmethodID constructor = JNI(GetMethodID, derived, "<init>", "(Ljava/lang/String;)V");
  jmethodID toString = JNI(GetMethodID, base, "toString", "()Ljava/lang/String;");
  jmethodID name = JNI(GetMethodID, derived, "name", "()Ljava/lang/String;");
  jobject object = JNI(NewObject, derived, constructor, JNI(NewStringUTF, "new"));
  jobject results[] = {
      JNI(CallObjectMethod, object, toString),
      JNI(CallNonvirtualObjectMethod, object, base, toString), JNI(CallObjectMethod, object, name),
      format(env, "%d %d", JNI(IsAssignableFrom, base, derived), JNI(IsInstanceOf, object, base))};
  jobjectArray array = JNI(NewObjectArray, 4, JNI(GetSuperclass, base), NULL);
  for (int index = 0; index < 4; index++) {
    JNI(SetObjectArrayElement, array, index, results[index]);
  }
  return array;
}

NATIVE(void, bumpFields, jobject target) {
  jclass type = JNI(GetObjectClass, target);
  jfieldID small = JNI(GetFieldID, type, "small", "S");
  jfieldID total = JNI(GetStaticFieldID, type, "total", "J");
  JNI(SetShortField, target, small, JNI(GetShortField, target, small) * 3);
  JNI(SetStaticLongField, type, total, JNI(GetStaticLongField, type, total) + 1);
  collect(env);
  JNI(SetObjectField, target, JNI(GetFieldID, type, "text", "Ljava/lang/String;"),
      JNI(NewStringUTF, "young"));
}

NATIVE(void, releaseModes, jintArray values) {
  jint* elements = JNI(GetIntArrayElements, values, NULL);
  elements[0] = 10;
  JNI(ReleaseIntArrayElements, values, elements, JNI_COMMIT);
  elements[1] = 20;
  JNI(ReleaseIntArrayElements, values, elements, JNI_ABORT);
  elements = JNI(GetIntArrayElements, values, NULL);
  elements[2] = 30;
  collect(env);
  JNI(ReleaseIntArrayElements, values, elements, 0);
}

NATIVE(void, region, jlongArray values, jint start, jint length) {
  jlong buffer[3];
  JNI(GetLongArrayRegion, values, start, length, buffer);
  if (!JNI(ExceptionCheck)) {
    JNI(SetLongArrayRegion, values, 0, length, buffer);
  }
}

NATIVE(void, store, jobjectArray array, jobject value) {
  JNI(SetObjectArrayElement, array, 0, value);
}

NATIVE(jint, criticalSum, jbyteArray bytes) {
  jbyte* outer = JNI(GetPrimitiveArrayCritical, bytes, NULL);
  jbyte* inner = JNI(GetPrimitiveArrayCritical, bytes, NULL);
  jint sum = outer[0] + inner[1];
  JNI(ReleasePrimitiveArrayCritical, bytes, inner, 0);
  sum += outer[2];
  JNI(ReleasePrimitiveArrayCritical, bytes, outer, 0);
  collect(env);
  return sum;
}

NATIVE(jstring, strings, jstring text) {
  char middle[8];
  JNI(GetStringUTFRegion, text, 1, 2, middle);
  const jchar* units = JNI(GetStringChars, text, NULL);
  jstring pair = JNI(NewString, units + 3, 2);
  JNI(ReleaseStringChars, text, units);
  return format(env, "%c%s%s", JNI(GetStringUTFLength, text), middle,
                JNI(GetStringUTFChars, pair, NULL));
}

NATIVE(jstring, references, jobject kept) {
  JNI(PushLocalFrame, 4);
  jobject strong = JNI(NewGlobalRef, JNI(NewIntArray, 1));
  jweak held = JNI(NewWeakGlobalRef, strong);
  jweak lost = JNI(NewWeakGlobalRef, JNI(NewIntArray, 2));
  jobject survivor = JNI(PopLocalFrame, JNI(NewLocalRef, kept));
  collect(env);
  int before = JNI(IsSameObject, held, strong);
  int kinds = JNI(GetObjectRefType, survivor) * 100 + JNI(GetObjectRefType, strong) * 10 +
              JNI(GetObjectRefType, held);
  JNI(DeleteGlobalRef, strong);
  collect(env);
  JNI(PushLocalFrame, 1);  // Never popped.
  return format(env, "%d %d %d %d %d", kinds, before, JNI(IsSameObject, survivor, kept),
                JNI(NewLocalRef, lost) == NULL, JNI(IsSameObject, held, NULL));
}

// Allocates far more than the heap holds, so deleted references must let go.
NATIVE(jboolean, churn, jint rounds, jobject kept) {
  jobject copy = JNI(NewLocalRef, kept);
  for (int round = 0; round < rounds; round++) {
    jobject first = JNI(NewByteArray, 200);
    jobject second = JNI(NewLocalRef, first);
    JNI(DeleteLocalRef, first);
    JNI(DeleteLocalRef, second);
  }
  return JNI(IsSameObject, copy, kept);
}

NATIVE(jthrowable, catchFrom, jobject step) {
  jclass type = JNI(FindClass, "JniTour$Step");
  JNI(CallObjectMethod, step, JNI(GetMethodID, type, "run", "()Ljava/lang/Object;"));
  jthrowable caught = JNI(ExceptionOccurred);
  JNI(ExceptionClear);
  return caught;
}

NATIVE(void, throwNew, jstring className) {
  jclass type = JNI(FindClass, JNI(GetStringUTFChars, className, NULL));
  if (type != NULL) {
    JNI(ThrowNew, type, "from C");
  }
}

NATIVE(void, findMissing, jboolean method) {
  if (method) {
    if (JNI(GetMethodID, self, "visit", "()V") == NULL) {  // It is static.
      JNI(ExceptionClear);
      JNI(GetMethodID, self, "visit", "(Lnot a descriptor");
    }
  } else {
    JNI(GetStaticFieldID, self, "attached", "I");
  }
}

NATIVE(jobject, allocate, jclass type) { return JNI(AllocObject, type); }

NATIVE(jobject, roundTrip, jobject member) {
  jclass owner = JNI(FindClass, "JniTour$Derived");
  return JNI(IsInstanceOf, member, JNI(FindClass, "java/lang/reflect/Field"))
             ? JNI(ToReflectedField, owner, JNI(FromReflectedField, member), JNI_FALSE)
             : JNI(ToReflectedMethod, owner, JNI(FromReflectedMethod, member), JNI_FALSE);
}

static char memory[] = {7, 8, 9, 10};

NATIVE(jobject, wrap) { return JNI(NewDirectByteBuffer, memory, sizeof memory); }
NATIVE(jlong, capacityOf, jobject buffer) {
  return JNI(GetDirectBufferCapacity, buffer) +
         (JNI(GetDirectBufferAddress, buffer) == memory ? 100 : 0);
}

static void* visit(void* group) {
  JNIEnv* env;
  JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "visitor", group};
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8) == JNI_EDETACHED &&
      (*vm)->AttachCurrentThreadAsDaemon(vm, (void**)&env, &arguments) == JNI_OK) {
    jclass tour = JNI(FindClass, "JniTour");
    collect(env);
    JNI(CallStaticVoidMethod, tour, JNI(GetStaticMethodID, tour, "visit", "()V"));
    (*vm)->DetachCurrentThread(vm);
  }
  return NULL;
}

NATIVE(void, fromOwnThread, jobject group) {
  pthread_t thread;
  pthread_create(&thread, NULL, visit, JNI(NewGlobalRef, group));
  pthread_join(thread, NULL);
}
