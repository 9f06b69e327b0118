// A C program that embeds the VM: it calls Java, lets a thread come and go, and destroys the VM.
#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static JavaVM* vm;
static jobject lock;

static void* lockAndDetach(void* unused) {
  JNIEnv* env;
  (*vm)->AttachCurrentThread(vm, (void**)&env, NULL);
  (*env)->MonitorEnter(env, lock);
  (*env)->MonitorEnter(env, lock);
  (*vm)->DetachCurrentThread(vm);
  return unused;
}

static void onExit(jint status) { printf("exit hook %d\n", status); }

static void countVms(void) {
  JavaVM* found;
  jsize count;
  JNI_GetCreatedJavaVMs(&found, 1, &count);
  printf("VMs %d\n", count);
}

// The arguments are an option for the VM, and the argument of Endings.main.
int main(int count, char** words) {
  setvbuf(stdout, NULL, _IONBF, 0);
  JavaVMOption options[] = {
      {words[1], NULL}, {"exit", onExit}, {"-Xmx64m", NULL}, {"-Xbogus", NULL}};
  JavaVMInitArgs arguments = {JNI_VERSION_10, 4, options, JNI_FALSE};
  JNIEnv* env;
  countVms();
  printf("refused %d\n", JNI_CreateJavaVM(&vm, (void**)&env, &arguments));
  arguments.ignoreUnrecognized = JNI_TRUE;
  printf("created %d\n", JNI_CreateJavaVM(&vm, (void**)&env, &arguments));
  JavaVM* second;
  JNIEnv* secondEnv;
  printf("again %d\n", JNI_CreateJavaVM(&second, (void**)&secondEnv, &arguments));
  countVms();

  jclass program = (*env)->FindClass(env, "Endings");
  lock = (*env)->NewGlobalRef(env, program);
  pthread_t thread;
  pthread_create(&thread, NULL, lockAndDetach, NULL);
  pthread_join(thread, NULL);
  printf("locked %d\n", (*env)->MonitorEnter(env, lock));

  jobjectArray strings = (*env)->NewObjectArray(env, 1, (*env)->FindClass(env, "java/lang/String"),
                                                (*env)->NewStringUTF(env, words[2]));
  jmethodID entry = (*env)->GetStaticMethodID(env, program, "main", "([Ljava/lang/String;)V");
  (*env)->CallStaticVoidMethod(env, program, entry, strings);
  printf("destroyed %d\n", (*vm)->DestroyJavaVM(vm));
  countVms();
  return EXIT_SUCCESS;
}
