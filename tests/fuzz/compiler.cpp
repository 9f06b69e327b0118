// Any bytes as a class in a real VM. If it links, and so has been verified, each of its methods and
// loops must translate and, within the stated limits, compile under -XX:+VerifyIR. None of it runs.
#include <cstdlib>
#include <string>
#include <vector>

#include "interpreter/quickening.h"
#include "jit/size_limits.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/code/code.h"
#include "vm/core/engine.h"
#include "vm/core/fatal.h"
#include "vm/jdk/jni_entry.h"

using namespace tazza;

namespace {

JNIEnv* startVm() {
  std::string words[] = {"-Xmx256m", "-Xbatch", "-XX:+VerifyIR"};
  std::vector<JavaVMOption> options;
  for (std::string& word : words) {
    options.push_back({word.data(), nullptr});
  }
  JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(), 0};
  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
  require(JNI_CreateJavaVM(&vm, reinterpret_cast<void**>(&env), &arguments) == JNI_OK, "no VM");
  return env;
}

// Its parent finds what the class names on CLASSPATH.
jobject newLoader(JNIEnv* env) {
  jclass type = env->FindClass("java/security/SecureClassLoader");
  return env->NewObject(type, env->GetMethodID(type, "<init>", "()V"));
}

bool callsBootstrapMethod(const Class* holder, const Instruction& instruction) {
  return instruction.opcode == Opcode::LinkDynamic ||
         (instruction.opcode == Opcode::LinkConstant &&
          holder->pool.tag(instruction.c) == classfile::Tag::Dynamic);
}

// The compiler leaves out what is not linked, and handlers that nothing has reached.
void pretendToRun(Thread& thread, Code& code, bool throws) {
  for (uint32_t index = 0; index < code.length; ++index) {
    const Frame frame{code.method, nullptr, {&code.at(index)}, code.profile};
    if (!callsBootstrapMethod(code.method->holder, *frame.pc) &&
        !interpreter::quicken(thread, frame)) {
      thread.takeException();
    }
    if (throws && frame.pc->canThrow()) {
      code.addNote(index, kThrew);
    }
  }
}

void compileMethods(Thread& thread, Class* klass, bool throws) {
  for (Method& method : klass->methods) {
    Code* code = method.codeAttribute() ? codeOf(&method) : nullptr;
    if (code == nullptr) {
      continue;
    }
    pretendToRun(thread, *code, throws);
    engine.requestCompile(thread, &method, -1);
    require(!code->uncompilable || !jit::whyTooBig(*code).empty(),
            "a compile within the limits gave up");
    for (uint32_t index = 0; index < code->length; ++index) {
      if (code->at(index).opcode == Opcode::Loop) {
        engine.requestCompile(thread, &method, static_cast<int>(index));
      }
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static JNIEnv* const env = startVm();
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  env->PushLocalFrame(8);
  if (jclass defined =
          env->DefineClass(nullptr, newLoader(env), reinterpret_cast<const jbyte*>(data),
                           static_cast<jsize>(size))) {
    const jdk::JniEntry entry(env);
    if (Class* klass = jdk::classOf(defined); linkClass(entry.thread, klass)) {
      klass->state = ClassState::Initialized;
      compileMethods(entry.thread, klass, std::hash<std::string_view>()(bytes) % 2 == 0);
    }
  }
  env->ExceptionClear();
  env->PopLocalFrame(nullptr);
  return 0;
}
