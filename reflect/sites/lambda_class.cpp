// A lambda's class has the name, fields and methods that the library would give it, since programs
// look. The call site's target allocates an instance, or returns the only one from its appendix.
#include <atomic>

#include "reflect/sites/conversion.h"
#include "reflect/sites/lambda.h"
#include "vm/core/heap/heap.h"
#include "vm/core/known.h"
#include "vm/core/library.h"

namespace tazza::reflect {
namespace {

using classfile::Bytecode;
using classfile::ReferenceKind;
using classfile::Tag;

std::atomic<uint32_t> lambdaCount = 0;

class LambdaClass {
 public:
  LambdaClass(const Site& site, const Lambda& lambda)
      : site_(site),
        lambda_(lambda),
        captured_(site.type.parameters),
        class_(site, "Lambda$" + std::to_string(++lambdaCount)) {}

  LinkedCall* link() {
    for (const Class* interface : lambda_.interfaces) class_.addInterface(interface->name->text());
    addFields();
    addConstructor();
    for (const MethodShape& erased : lambda_.methods) addForwarder(erased);
    if (lambda_.isSerializable) addWriteReplace();
    if (captured_.empty()) return linkToOnlyInstance();
    addFactory();
    return class_.define();
  }

 private:
  void addFields() {
    for (const Class* type : captured_) {
      const std::string name = "arg$" + std::to_string(fields_.size() + 1);
      const std::string descriptor = type->descriptor();
      class_.addField(kPrivate | kFinal, name, descriptor);
      fields_.push_back(class_.memberEntry(Tag::Fieldref, class_.thisClass(), name, descriptor));
    }
  }

  std::string constructorDescriptor() const {
    std::string descriptor = "(";
    for (const Class* type : captured_) descriptor += type->descriptor();
    return descriptor + ")V";
  }

  void addConstructor() {
    SiteCode code(class_);
    const Local self = code.declare(known::Object);
    code.load(self);
    code.callLibrary("java/lang/Object", "<init>", "()V");
    for (size_t index = 0; index < captured_.size(); ++index) {
      code.load(self);
      code.load(code.declare(captured_[index]));
      code.emit(Bytecode::putfield, -1 - classfile::slotsOf(captured_[index]->type),
                fields_[index]);
    }
    code.returnValue(BasicType::Void);
    class_.addMethod(kPrivate, "<init>", constructorDescriptor(), code);
  }

  void addFactory() {
    SiteCode code(class_);
    code.allocate(class_.thisClass());
    for (const Local value : code.declare(captured_)) code.load(value);
    const std::string descriptor = constructorDescriptor();
    code.invoke(Bytecode::invokespecial,
                class_.memberEntry(Tag::Methodref, class_.thisClass(), "<init>", descriptor),
                descriptor);
    code.returnValue(BasicType::Reference);
    class_.addTarget(site_.type.descriptor, code);
  }

  LinkedCall* linkToOnlyInstance() {
    SiteCode code(class_);
    code.load(code.declare(known::Object));
    code.returnValue(BasicType::Reference);
    class_.addTarget("(Ljava/lang/Object;)Ljava/lang/Object;", code);
    LinkedCall* call = class_.define();
    Object* instance = call != nullptr ? newInstance(site_.thread, call->target->holder) : nullptr;
    if (instance == nullptr) return nullptr;
    call->appendix = newRoot(*site_.caller->loader, instance);
    return call;
  }

  void loadCaptured(SiteCode& code, Local self, size_t index) {
    code.load(self);
    code.emit(Bytecode::getfield, classfile::slotsOf(captured_[index]->type) - 1, fields_[index]);
  }

  void addForwarder(const MethodShape& erased) {
    const Implementation& target = lambda_.implementation;
    SiteCode code(class_);
    const Local self = code.declare(known::Object);
    if (target.method->isConstructor()) code.allocate(class_.entryFor(target.owner));
    for (size_t index = 0; index < captured_.size(); ++index) loadCaptured(code, self, index);
    for (size_t index = 0; index < erased.parameters.size(); ++index) {
      const Class* actual = lambda_.instantiated.parameters[index];
      code.load(code.declare(erased.parameters[index]));
      convert(code, erased.parameters[index], actual);
      convert(code, actual, target.shape.parameters[captured_.size() + index]);
    }
    code.call(target.owner, target.method);
    if (erased.result->type == BasicType::Void) {
      code.discard(target.shape.result->type);
    } else {
      convert(code, target.shape.result, erased.result);
    }
    code.returnValue(erased.result->type);
    class_.addMethod(kPublic, site_.name, erased.descriptor, code);
  }

  // The kind and the class that MethodHandleInfo would give for the implementation.
  std::pair<ReferenceKind, const Class*> revealImplementation() const {
    const auto& [kind, owner, method, shape] = lambda_.implementation;
    if (kind != ReferenceKind::InvokeVirtual && kind != ReferenceKind::InvokeInterface) {
      return {kind, method->holder};
    }
    const Class* holder =
        method->holder->isInterface() && !owner->isInterface() ? owner : method->holder;
    return {holder->isInterface() ? ReferenceKind::InvokeInterface : ReferenceKind::InvokeVirtual,
            holder};
  }

  void addWriteReplace() {
    const Class* serialized = libraryClass(site_.thread, "java/lang/invoke/SerializedLambda");
    if (serialized == nullptr) return;
    const auto [kind, holder] = revealImplementation();
    const Method* method = lambda_.implementation.method;
    SiteCode code(class_);
    const Local self = code.declare(known::Object);
    code.allocate(class_.entryFor(serialized));
    code.emit(Bytecode::ldc_w, 1, class_.entryFor(site_.caller));
    code.pushLiteral(site_.type.result->name->text());
    code.pushLiteral(site_.name);
    code.pushLiteral(lambda_.methods.front().descriptor);
    code.pushInt(static_cast<int16_t>(kind));
    code.pushLiteral(holder->name->text());
    code.pushLiteral(method->name->text());
    code.pushLiteral(method->descriptor->text());
    code.pushLiteral(lambda_.instantiated.descriptor);
    code.pushInt(static_cast<int16_t>(captured_.size()));
    code.emit(Bytecode::anewarray, 0, class_.entryFor(known::Object));
    for (size_t index = 0; index < captured_.size(); ++index) {
      code.emit(Bytecode::dup, 1);
      code.pushInt(static_cast<int16_t>(index));
      loadCaptured(code, self, index);
      convert(code, captured_[index], known::Object);
      code.emit(Bytecode::aastore, -3);
    }
    code.call(serialized,
              libraryMethod(serialized, "<init>",
                            "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;"
                            "Ljava/lang/String;ILjava/lang/String;Ljava/lang/String;"
                            "Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V"));
    code.returnValue(BasicType::Reference);
    class_.addMethod(kPrivate | kFinal, "writeReplace", "()Ljava/lang/Object;", code);
  }

  const Site& site_;
  const Lambda& lambda_;
  const std::vector<Class*>& captured_;
  SiteClass class_;
  std::vector<uint16_t> fields_;  // Their pool entries.
};

}  // namespace

LinkedCall* assembleLambda(const Site& site, const Lambda& lambda) {
  return LambdaClass(site, lambda).link();
}

}  // namespace tazza::reflect
