// Reads the arguments of LambdaMetafactory's two bootstrap methods, and checks them by its rules.
// The assembled class is not verified, so these checks are what make it type safe.
#include "reflect/sites/lambda.h"

#include <algorithm>

#include "reflect/sites/conversion.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza::reflect {
namespace {

using classfile::ReferenceKind;

// The flags of altMetafactory.
enum LambdaFlag : int32_t { kSerializable = 1, kMarkers = 2, kBridges = 4 };

constexpr size_t kCommonArguments = 3;
// More might not fit in a descriptor's 255 slots beside a receiver.
constexpr size_t kMostParameters = 120;
// Keeps the assembled class's pool far from full.
constexpr int32_t kMostListed = 64;

// Whether another class can make the call that the handle does, with an ordinary instruction.
bool isCallableFromNestmate(const Class* caller, const Implementation& implementation) {
  const auto& [kind, owner, method, shape] = implementation;
  if (method->is(kStatic) != (kind == ReferenceKind::InvokeStatic) || owner->isArray() ||
      isSignaturePolymorphic(method) || isLinker(method->intrinsic) ||
      (method->is(kProtected) && method->holder->package != caller->package)) {
    return false;
  }
  return kind != ReferenceKind::InvokeSpecial ||
         (owner == caller && method->holder == caller && method->is(kPrivate));
}

std::optional<Implementation> resolveImplementation(const Site& site, size_t position) {
  const classfile::ConstantPool& pool = site.caller->pool;
  const uint16_t handle = site.argument(position, classfile::Tag::MethodHandle);
  if (handle == 0 || pool.referenceKind(handle) < ReferenceKind::InvokeVirtual) return std::nullopt;
  const uint16_t member = pool.referenceIndex(handle);
  Method* method = resolveMethod(site.thread, site.caller, member);
  if (method == nullptr) return std::nullopt;
  Class* owner = resolvedClassOrNull(site.caller, pool.first(member));
  std::optional<MethodShape> shape = site.resolveShape(pool.utf8(pool.descriptorIndex(member)));
  if (!shape) return std::nullopt;
  if (method->isConstructor()) {
    shape->result = owner;
  } else if (!method->is(kStatic)) {
    shape->parameters.insert(shape->parameters.begin(), owner);
  }
  return Implementation{pool.referenceKind(handle), owner, method, std::move(*shape)};
}

std::optional<Lambda> readCommonArguments(const Site& site) {
  std::optional<MethodShape> erased = site.shapeArgument(0);
  std::optional<Implementation> implementation = resolveImplementation(site, 1);
  std::optional<MethodShape> instantiated = site.shapeArgument(2);
  if (!erased || !implementation || !instantiated) return std::nullopt;
  return Lambda{{site.type.result},
                {std::move(*erased)},
                std::move(*instantiated),
                std::move(*implementation)};
}

bool inheritsSerializable(const Lambda& lambda) {
  return std::any_of(lambda.interfaces.begin(), lambda.interfaces.end(),
                     [](const Class* klass) { return klass->isSubtypeOf(known::Serializable); });
}

// A count, and that many arguments.
template <typename ReadOne>
bool readList(const Site& site, size_t& position, ReadOne readOne) {
  const int32_t count = site.intArgument(position++).value_or(-1);
  if (count < 0 || count > kMostListed) return false;
  for (int32_t index = 0; index < count; ++index) {
    if (!readOne(position++)) return false;
  }
  return true;
}

bool readAlternativeArguments(const Site& site, Lambda& lambda) {
  const auto addInterface = [&](Class* marker) {
    if (!std::ranges::contains(lambda.interfaces, marker)) {
      lambda.interfaces.push_back(marker);
    }
    return marker != nullptr;
  };
  const auto readMarker = [&](size_t at) { return addInterface(site.classArgument(at)); };
  const auto readBridge = [&](size_t at) {
    std::optional<MethodShape> bridge = site.shapeArgument(at);
    const auto isSame = [&](const MethodShape& each) {
      return each.descriptor == bridge->descriptor;
    };
    if (!bridge || std::any_of(lambda.methods.begin(), lambda.methods.end(), isSame)) return false;
    lambda.methods.push_back(std::move(*bridge));
    return true;
  };
  size_t position = kCommonArguments;
  const std::optional<int32_t> flags = site.intArgument(position++);
  if (!flags || ((*flags & kMarkers) != 0 && !readList(site, position, readMarker)) ||
      ((*flags & kBridges) != 0 && !readList(site, position, readBridge))) {
    return false;
  }
  lambda.isSerializable = (*flags & kSerializable) != 0;
  if (lambda.isSerializable && !inheritsSerializable(lambda)) addInterface(known::Serializable);
  return position == site.arguments.size();
}

// Stricter than Java about primitive results, in ways that javac never needs.
bool specializes(const MethodShape& instantiated, const MethodShape& erased) {
  const auto isNarrower = [](const Class* type, const Class* wider) {
    return type == wider ||
           (!type->isPrimitive() && !wider->isPrimitive() && type->isSubtypeOf(wider));
  };
  return isNarrower(instantiated.result, erased.result) &&
         std::equal(instantiated.parameters.begin(), instantiated.parameters.end(),
                    erased.parameters.begin(), erased.parameters.end(), isNarrower);
}

bool argumentsFit(const Site& site, const Lambda& lambda) {
  const std::vector<Class*>& captured = site.type.parameters;
  const std::vector<Class*>& passed = lambda.instantiated.parameters;
  const std::vector<Class*>& wanted = lambda.implementation.shape.parameters;
  if (wanted.size() != captured.size() + passed.size() || wanted.size() > kMostParameters) {
    return false;
  }
  const Method* method = lambda.implementation.method;
  for (size_t index = 0; index < wanted.size(); ++index) {
    const bool isCaptured = index < captured.size();
    const Class* given = isCaptured ? captured[index] : passed[index - captured.size()];
    if (index == 0 && !method->is(kStatic) && !method->isConstructor()) {
      if (given->isPrimitive() || !given->isSubtypeOf(wanted[0])) return false;
    } else if (given != wanted[index] &&
               (isCaptured ||
                !isConvertible(site.thread, given, wanted[index], Casting::Refused))) {
      return false;
    }
  }
  return true;
}

bool resultFits(const Site& site, const Lambda& lambda) {
  const Class* given = lambda.implementation.shape.result;
  const Class* wanted = lambda.instantiated.result;
  return wanted->type == BasicType::Void ||
         (given->type != BasicType::Void &&
          isConvertible(site.thread, given, wanted, Casting::Allowed));
}

LinkedCall* linkIfValid(const Site& site, const Lambda& lambda) {
  const bool isValid =
      site.name.find_first_of("<>") == std::string_view::npos &&
      // Java adds methods that refuse to serialise such a lambda; javac never asks for one.
      lambda.isSerializable == inheritsSerializable(lambda) &&
      !(lambda.isSerializable && site.name == "writeReplace") &&
      isCallableFromNestmate(site.caller, lambda.implementation) &&
      std::all_of(lambda.interfaces.begin(), lambda.interfaces.end(),
                  [](const Class* klass) { return klass->isInterface(); }) &&
      std::all_of(
          lambda.methods.begin(), lambda.methods.end(),
          [&](const MethodShape& each) { return specializes(lambda.instantiated, each); }) &&
      argumentsFit(site, lambda) && resultFits(site, lambda);
  return isValid ? assembleLambda(site, lambda) : nullptr;
}

}  // namespace

LinkedCall* linkLambda(const Site& site) {
  if (site.arguments.size() != kCommonArguments) return nullptr;
  const std::optional<Lambda> lambda = readCommonArguments(site);
  return lambda ? linkIfValid(site, *lambda) : nullptr;
}

LinkedCall* linkAlternativeLambda(const Site& site) {
  std::optional<Lambda> lambda = readCommonArguments(site);
  return lambda && readAlternativeArguments(site, *lambda) ? linkIfValid(site, *lambda) : nullptr;
}

}  // namespace tazza::reflect
