#include <jni.h>
#include <stdlib.h>

static int* volatile nowhere;
static void* volatile block;

JNIEXPORT void Java_Faults_dereferenceNull(JNIEnv* env, jclass faults) { *nowhere = 1; }

JNIEXPORT jint Java_Faults_overflowStack(JNIEnv* env, jclass faults, jint depth) {
  volatile int kept = depth;
  return depth < 0 ? 0 : Java_Faults_overflowStack(env, faults, depth + 1) + kept;
}

// A block this large is freed under the allocator's lock, which the abort then leaves held.
JNIEXPORT void Java_Faults_abortInMalloc(JNIEnv* env, jclass faults) {
  block = malloc(20000);
  nowhere = malloc(20000);
  free(block);
  free(block);
}
