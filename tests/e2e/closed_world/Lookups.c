#include <jni.h>

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* reserved) {
  JNIEnv* env;
  (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8);
  (*env)->FindClass(env, "Lookups$Colour");
  (*env)->ExceptionClear(env);
  return JNI_VERSION_1_8;
}

JNIEXPORT jobject Java_Lookups_findClass(JNIEnv* env, jclass self, jstring name) {
  return (*env)->FindClass(env, (*env)->GetStringUTFChars(env, name, NULL));
}

JNIEXPORT jint Java_Lookups_callStatic(JNIEnv* env, jclass self, jclass type, jstring name) {
  const char* text = (*env)->GetStringUTFChars(env, name, NULL);
  jmethodID method = (*env)->GetStaticMethodID(env, type, text, "()I");
  return method != NULL ? (*env)->CallStaticIntMethod(env, type, method) : 0;
}

JNIEXPORT jint Java_Lookups_readField(JNIEnv* env, jclass self, jobject object, jstring name) {
  const char* text = (*env)->GetStringUTFChars(env, name, NULL);
  jfieldID field = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, object), text, "I");
  return field != NULL ? (*env)->GetIntField(env, object, field) : 0;
}
